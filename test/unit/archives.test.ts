import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Investigation } from '../../server/src';
import { tarClaiming, tarOf, tgzOf, zipOf } from './archives';
import { folderOf, openDescriptors, setAt } from './onDisk';
import { line, SAMPLE, START, times } from './support';

const MIB = 1024 ** 2;
/** Longer than any buffer on the way, and too varied to shrink to nothing. */
const LONG = times(20_000, (n) => line('I', n, 'a.go', `request ${(n * 2654435761) % 2 ** 32} took 5µs`));

const FORMS = {
  'b.tar': tarOf,
  'b.tgz': tgzOf,
  'b.zip': (files) => zipOf(files),
  'stored.zip': (files) => zipOf(files, () => ({ method: 0 })),
  'streamed.zip': (files) => zipOf(files, () => ({ flags: 8 })),
};

async function read(root: string) {
  const { logs, skipped } = await setAt(root).scan();
  const nameOf = ({ source }) => path.relative(root, source.name).replaceAll(path.sep, '/');
  return {
    names: logs.map(nameOf),
    texts: logs.map(({ source }) => source.read(0, Infinity)),
    damage: logs.map(({ source }) => source.damage),
    skipped: skipped.map(({ message }) => message.replaceAll(path.sep, '/')),
    verdict: new Investigation(logs, undefined, [], skipped).verdict.text,
  };
}

const save = (name: string, archive: Buffer) => path.join(folderOf({ [name]: archive }), name);
const readArchive = (name: string, archive: Buffer) => read(save(name, archive));

describe.each(Object.entries(FORMS))('%s', (name, make) => {
  it('gives what its folder gives', async () => {
    const files = {
      'run/z.log': SAMPLE,
      'run/a.log': START,
      'run/a/0.log': LONG,
      'run/a-b/größe.log': Buffer.from(`\ufeff${START}`, 'utf16le'),
      [`run/${'long/'.repeat(60)}old.log.gz`]: gzipSync(START),
      'run/.hidden.log': START,
      'run/.git/a.log': START,
      'run/empty.log': '',
      'run/pods.yaml': 'items: []\n',
      'run/more.xz': Buffer.from('\xfd7zXZ', 'latin1'),
    };
    const expected = await read(folderOf(files));
    expect([expected.names.length, expected.skipped.length]).toEqual([5, 3]);
    expect(await readArchive(name, await make(files))).toEqual(expected);
  });

  it('gives what comes before a cut, and is named in the verdict', async () => {
    const whole = await make({ 'a.log': START, 'b.log': LONG, 'c.log': START });
    const { names, texts, damage, verdict } = await readArchive(name, whole.subarray(0, whole.length * 0.9));
    expect([names, texts[0]]).toEqual([['a.log', 'b.log'], START]);
    expect(LONG.startsWith(texts[1]) && texts[1].length > LONG.length * 0.88).toBe(true);
    expect(damage).toEqual([undefined, expect.stringContaining('truncated')]);
    expect(verdict).toContain(`Not read in full: b.log and ${name}, which may hide a fault.`);
  });

  it('never passes for whole when it is cut, wherever that is', async () => {
    const whole = await make({ 'a.log': START, 'b.log': START + START });
    // The last block of a tar only repeats that it has ended.
    const needed = whole.length - (name === 'b.tar' ? 512 : 0);
    for (let length = needed - 1; length > 0; length -= name === 'b.tar' ? 73 : 11) {
      const outcome = await readArchive(name, whole.subarray(0, length)).then(({ verdict }) => verdict, String);
      expect(outcome).toMatch(/Not read in full|no logs were found/);
    }
  });

  it('keeps odd names inside the archive and on one line', async () => {
    const files = { '../../up.log': START, '/root.log': START, './a\n\x1b.log': START, '..\\win.log': START };
    const { names } = await readArchive(name, await make(files));
    expect(names).toEqual(['a\ufffd\ufffd.log', 'root.log', 'up.log', 'win.log']);
  });
});

describe('an archive', () => {
  it('is read in its place in a folder or another archive, three levels deep', async () => {
    const third = await tarOf({ 'c.log': START, 'fourth.zip': zipOf({ 'd.log': START }) });
    const first = await tgzOf({ 'z.log': START, 'second.zip': zipOf({ 'third.tar': third }) });
    const { names, skipped } = await read(folderOf({ 'a.log': START, 'first.tgz': first, 'g.log': START }));
    expect(names).toEqual(['a.log', 'first.tgz/second.zip/third.tar/c.log', 'first.tgz/z.log', 'g.log']);
    expect(skipped).toEqual([expect.stringMatching(/third\.tar\/fourth\.zip: archives are read only 3 levels deep/)]);
  });

  it('has its links left alone, and names those that lead out of it', async () => {
    const linkname = path.join(folderOf({ 'outside.log': START }), 'outside.log');
    const tar = await tarOf({
      'a.log': START,
      'soft.log': { type: 'symlink', linkname },
      'hard.log': { type: 'link', linkname },
      'hard-twin.log': { type: 'link', linkname: 'a.log' },
      'links/twin.log': { type: 'symlink', linkname: '../a.log' },
    });
    const zip = zipOf({ 'a.log': START, 'soft.log': linkname }, (name) => name === 'soft.log' && { mode: 0o120777 });
    expect(await read(folderOf({ 'b.tar': tar, 'b.zip': zip }))).toMatchObject({
      names: ['b.tar/a.log', 'b.zip/a.log'],
      skipped: ['b.tar/hard.log', 'b.tar/soft.log', 'b.zip/soft.log'].map((name) =>
        expect.stringContaining(`${name}: it is a link`),
      ),
      verdict: expect.stringMatching(/^Not read in full: hard\.log/),
    });
  });

  it('gives the last of two entries with one name', async () => {
    const { texts } = await readArchive('b.tar', await tarOf({ 'a.log': SAMPLE, './a.log': START }));
    expect(texts).toEqual([START]);
  });

  it('reports each zip entry that it cannot unpack', async () => {
    const options = { 'b.txt': { flags: 1 }, 'c.txt': { method: 12 } };
    const zip = zipOf({ 'a.log': START, 'b.txt': START, 'c.txt': START }, (name) => options[name]);
    const { skipped, verdict } = await readArchive('b.zip', zip);
    expect(skipped.slice(1)).toEqual(['b.txt: it is encrypted', 'c.txt: its compression (bzip2) is not supported']);
    expect(verdict).toContain('Not read in full: b.zip, b.txt and c.txt, which may hide a fault.');
  });

  it('goes on after a corrupt zip entry', async () => {
    const zip = zipOf({ 'a.log': START, 'b.log': START }, () => ({ method: 0 }));
    zip.write('X', zip.indexOf('Version'));
    expect((await readArchive('b.zip', zip)).damage).toEqual([expect.stringContaining('corrupt'), undefined]);
  });

  it('stops at a zip entry that is longer than it claims', async () => {
    const zip = zipOf({ 'a.log': LONG }, () => ({ claimedSize: 10 }));
    const { texts, damage } = await readArchive('b.zip', zip);
    expect(texts[0].length).toBeLessThan(LONG.length / 10);
    expect(damage).toEqual([expect.stringContaining('corrupt')]);
  });

  it('gives what comes before a corrupt tar header', async () => {
    const tar = await tarOf({ 'a.log': START, 'b.log': LONG });
    tar.write('X', tar.indexOf('b.log'));
    for (const archive of [tar, gzipSync(tar)]) {
      expect(await readArchive('b.tar', archive)).toMatchObject({
        texts: [START],
        skipped: ['b.tar: it could not be read in full (the tar data is corrupt)'],
      });
    }
  });

  it('is read afresh when it is replaced', async () => {
    const file = save('b.tgz', await tgzOf({ 'a.log': START }));
    const set = setAt(file);
    await set.scan();
    expect(set.hasChanged()).toBe(false);
    fs.renameSync(save('b.tgz', await tgzOf({ 'a.log': START, 'b.log': START, 'c.txt': 'milk' })), file);
    expect(set.hasChanged()).toBe(true);
    expect(await set.scan()).toMatchObject({ logs: { length: 2 }, skipped: { length: 1 } });
  });
});

describe('the limits', () => {
  it('refuse an archive for the sizes that it claims', async () => {
    await expect(readArchive('b.tgz', gzipSync(await tarClaiming(17 * 1024 * MIB)))).rejects.toThrow('of 16 GiB');
    const zip = zipOf({ 'a.log': START }, () => ({ claimedSize: 2048 * MIB }));
    await expect(readArchive('b.zip', zip)).rejects.toThrow('500 times its size');
  });

  it('refuse an archive for its number of entries', async () => {
    const entry = (await tarOf({ a: '' })).subarray(0, 512);
    const tar = Buffer.concat(Array(101).fill(gzipSync(Buffer.alloc(512 * 1000, entry))));
    await expect(readArchive('b.tgz', tar)).rejects.toThrow('100,000 entries');
  }, 60_000);

  it('are shared by nested archives, but not by the archives in a folder', async () => {
    const inner = await tarClaiming(600 * MIB);
    const files = { 'a.log': START, 'one.tar': inner, 'two.tar': inner };
    await expect(readArchive('b.zip', zipOf(files))).rejects.toThrow('past the limit');
    expect((await read(folderOf(files))).skipped.join()).not.toContain('past the limit');
  });
});

describe('temporary data', () => {
  it.each(['closed', 'refused', 'cancelled'])('takes one descriptor, and is gone once a set is %s', async (end) => {
    const files = { 'a.log': LONG, 'b.log.gz': gzipSync(START), 'c.log': START };
    const archive = await tgzOf(end === 'refused' ? { ...files, 'd.tar': await tarClaiming(2048 * MIB) } : files);
    const set = setAt(save('b.tgz', archive));
    const temporary = folderOf({});
    for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temporary);
    onTestFinished(() => void vi.unstubAllEnvs());
    const before = openDescriptors();
    const abort = new AbortController();
    const onProgress = () => {
      // The archive itself is the other.
      expect(openDescriptors()).toBeLessThanOrEqual(before + 2);
      if (end === 'cancelled' && openDescriptors() !== before + 1) abort.abort();
    };
    const scan = set.scan({ signal: abort.signal, onProgress });
    if (end === 'closed') await scan.then(() => set.close());
    else await expect(scan).rejects.toThrow(end === 'refused' ? 'past the limit' : 'aborted');
    expect([openDescriptors(), fs.readdirSync(temporary)]).toEqual([before, []]);
  });
});
