import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { tarOf, tgzOf, zipOf } from '../unit/archives';
import { line, run, SAMPLE } from '../unit/support';
import { cli, save } from './commandLine';

const report = (file: string, input?: Buffer) => JSON.parse(cli(['check', '--format', 'json', file], input).stdout);
const sample = save('sample.log', SAMPLE);

describe('check', () => {
  it('prints the JSON of the contract', () => {
    const { version, files, incidents, notes } = report(sample);
    expect([version, notes]).toEqual([1, []]);
    expect(files).toMatchObject([
      { path: sample, traces: 26, levels: { error: 0, fatal: 0 }, clock: { zone: 'unknown', yearAssumed: false } },
    ]);
    expect(incidents[0]).toMatchObject({
      id: 'i1',
      kind: 'etcd-slow',
      severity: 'warning',
      title: 'etcd stalled for 3.0 s: 7 requests from 7 clients waited',
      start: '2026-12-25T08:54:32.758',
      end: '2026-12-25T08:54:35.771',
      count: 7,
      confidence: 'certain',
      location: { path: sample, line: 179, column: 1 },
    });
    expect(incidents[0].evidence).toHaveLength(7);
  });

  it('exits 1 only at the level asked for', () => {
    const codes = [[], ['--fail-on', 'warning'], ['--fail-on', 'never']].map(
      (flags) => cli(['check', ...flags, sample]).status,
    );
    expect(codes).toEqual([0, 1, 0]);
    expect(cli(['check', '-'], line('F', 0, 'a.go', 'boom')).status).toBe(1);
  });

  it.each([[[]], [['frob']], [['check']], [['check', '--format', 'xml', sample]], [['check', '--nope', sample]]])(
    'exits 2 on the usage %j',
    (args) => {
      expect(cli(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('Usage:') });
    },
  );

  it.each([
    ['UTF-8 with a BOM', Buffer.from(`\ufeff${SAMPLE}`)],
    ['UTF-16LE', Buffer.from(`\ufeff${SAMPLE}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${SAMPLE}`, 'utf16le').swap16()],
    ['UTF-16 without a BOM', Buffer.from(SAMPLE, 'utf16le')],
    ['invalid bytes', Buffer.from(SAMPLE.replace('external', '\xff\xc3'), 'latin1')],
    ['gzip', gzipSync(SAMPLE)],
  ])('reads %s, from a file or a pipe', (_, bytes) => {
    const essence = ({ incidents }) => incidents.map(({ title, location }) => [title, location.line, location.column]);
    expect(essence(report(save('form.log', bytes)))).toEqual(essence(report(sample)));
    expect(essence(report('-', bytes))).toEqual(essence(report(sample)));
  });

  it.each([
    ['missing.log', 'no such file'],
    [save('empty.log', ''), 'it is empty'],
    [save('core', Buffer.from(Array.from({ length: 9000 }, (_, n) => (n * 7) % 256))), 'it is a binary file'],
    [save('nginx.log', '10.0.0.1 - - [12/Mar/2026:09:00:00 +0000] "GET / HTTP/1.1" 200 5\n'), 'it holds no klog'],
    [save('logs.zip', 'PK\x03\x04rest'), 'it could not be read in full (the zip data is truncated'],
    [save('logs.tar.bz2', 'BZh91AY&SY'), 'it is a bzip2 archive'],
    [save('notes.zip', zipOf({ 'todo.txt': 'milk' })), 'the archive holds no logs'],
    [
      save(
        'bomb.zip',
        zipOf({ 'a.log': SAMPLE }, () => ({ claimedSize: 2 ** 31 })),
      ),
      'it expands past the limit',
    ],
    [save('stub.gz', gzipSync(SAMPLE).subarray(0, 14)), 'the gzip data is truncated'],
    [path.dirname(save('notes/todo.txt', 'milk')), 'the folder holds no logs'],
  ])('refuses %s: %s', (file, reason) => {
    expect(cli(['check', file])).toMatchObject({ status: 2, stderr: expect.stringContaining(`${file}: ${reason}`) });
  });

  it('takes a folder as one investigation, skips what is no log, and shifts a clock', () => {
    save('bundle/notes.txt', 'milk');
    save('bundle/api/0.log', run('slow-disk'));
    save('bundle/etcd.log', run('slow-disk', 'etcd').replaceAll('T09:', 'T11:'));
    const { files, notes, verdict } = JSON.parse(
      cli(['check', '--format', 'json', '--shift', 'etcd.log=-2h', 'bundle']).stdout,
    );
    expect(files.map((file) => file.components)).toEqual([['kube-apiserver'], ['etcd']]);
    expect([notes.map((note) => note.code), verdict]).toEqual([['file-skipped'], expect.stringContaining('slow disk')]);
    expect(cli(['check', '--shift', 'nope.log=1h', 'bundle']).stderr).toContain('none of the logs');
  });

  it('reads an archive like a folder, from a file or a pipe, and shifts the clock of an entry', async () => {
    const files = {
      'run/api.log': run('slow-disk'),
      'run/etcd.log': run('slow-disk', 'etcd').replaceAll('T09:', 'T11:'),
    };
    for (const [name, text] of Object.entries(files)) save(`unpacked/${name}`, text);
    const check = (name: string, input?: Buffer) => {
      const { stdout, stderr } = cli(['check', `--shift=${name}/run/etcd.log=-2h`, name], input);
      return stderr + stdout.replaceAll(path.join(name, 'run'), 'RUN');
    };
    const expected = check('unpacked');
    expect(expected).toMatch(/^[^\n]*slow disk.*RUN.api\.log:\d+:1/s);
    expect(check(save('run.tar.gz', await tgzOf(files)))).toBe(expected);
    expect([check('-', await tarOf(files)), check('-', zipOf(files))]).toEqual([expected, expected]);
  });

  it('compares two archives', async () => {
    const good = save('good.zip', zipOf({ 'a.log': run('healthy') }));
    const bad = save('bad.tar', await tarOf({ 'a.log': SAMPLE }));
    expect(cli(['compare', good, bad]).stdout).toContain(`${path.join(bad, 'a.log')}:179:1`);
  });

  it('writes Markdown, and compares two runs', () => {
    expect(cli(['check', '--format', 'markdown', sample]).stdout).toMatch(/^## Incident report/);
    const healthy = save('healthy.log', run('healthy'));
    expect(cli(['compare', healthy, sample]).stdout).toContain('sample.log:179:1');
    expect(JSON.parse(cli(['compare', '--format', 'json', healthy, sample]).stdout).troubles[0]).toMatchObject({
      change: 'new',
      kind: 'etcd-slow',
      good: null,
      bad: { count: 7 },
    });
  });

  it('reads what there is of a truncated gzip, and says so', () => {
    const { files, notes } = report(save('cut.log.gz', gzipSync(SAMPLE).subarray(0, -600)));
    expect(files[0].traces).toBeGreaterThan(5);
    expect(notes).toContainEqual(
      expect.objectContaining({ code: 'file-damaged', message: expect.stringContaining('truncated') }),
    );
  });

  it.each(['text', 'json'])('prints no control character of a log as %s', (format) => {
    const { stdout } = cli(
      ['check', '--format', format, '-'],
      line('E', 0, 'a.go', 'evil \x1b]0;title\x07 \x9b2J \u202e'),
    );
    expect(stdout).toContain('evil');
    expect(stdout).not.toMatch(/[^\n -~…]/);
  });
});
