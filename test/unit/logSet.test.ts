import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { LogSet, SELECTED_PATHS } from '../../server/src';
import { START } from './support';

/** A folder with `a.log` and a real log after it. Time passes only in `poll`, which scans if something has changed. */
async function folderWith(text: string) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'klog-set-'));
  fs.writeFileSync(path.join(folder, 'a.log'), text);
  fs.writeFileSync(path.join(folder, 'b.log'), START);
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  const set = new LogSet([folder], SELECTED_PATHS);
  onTestFinished(() => {
    clock.mockRestore();
    set.close();
    fs.rmSync(folder, { recursive: true });
  });
  const scan = async () => {
    const { logs, skipped } = await set.scan();
    return { logs: logs.map((log) => `${path.basename(log.source.name)} ${log.count}`), skipped: skipped.length };
  };
  expect(await scan()).toEqual({ logs: ['b.log 2'], skipped: 1 });
  return {
    append: (more: string, name = 'a.log') => fs.appendFileSync(path.join(folder, name), more),
    poll: async (ms = 500) => {
      now += ms;
      return set.hasChanged() ? scan() : undefined;
    },
  };
}

it.each([0, 9])('adds a log that had only %i characters after the others, and follows it', async (length) => {
  const { append, poll } = await folderWith(START.slice(0, length));
  expect(await poll()).toBeUndefined();
  append(START.slice(length));
  expect(await poll()).toEqual({ logs: ['b.log 2', 'a.log 2'], skipped: 0 });
  expect(await poll()).toBeUndefined();
  append(START);
  expect(await poll()).toEqual({ logs: ['b.log 2', 'a.log 4'], skipped: 0 });
});

it.each(['a: 1\n', '\x01\x02\x03\x04'])('does not open %j again while another log grows', async (text) => {
  const { append, poll } = await folderWith(text);
  append(START, 'b.log');
  const open = vi.spyOn(fs, 'openSync');
  onTestFinished(() => open.mockRestore());
  expect(await poll()).toEqual({ logs: ['b.log 4'], skipped: 1 });
  expect(open).not.toHaveBeenCalled();
});

it('reads a growing file that is no log ever more seldom, but does not give up on it', async () => {
  const { append, poll } = await folderWith('');
  let reads = 0;
  for (let n = 0; n < 200; n++) {
    append('waiting\n');
    if (await poll()) reads++;
  }
  expect(reads).toBeLessThan(12);
  append(START);
  expect(await poll(31_000)).toMatchObject({ skipped: 0 });
});
