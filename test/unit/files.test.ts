import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { folderOf, openDescriptors, setAt } from './onDisk';
import { line, START, times } from './support';

const textOf = ({ source }) => source.read(0, Infinity);

describe('decoding', () => {
  const ENCODINGS = {
    'UTF-8': (text: string) => Buffer.from(text),
    'UTF-16LE': (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    'UTF-16BE': (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    'UTF-16BE without a mark': (text: string) => Buffer.from(text, 'utf16le').swap16(),
  };

  it.each(Object.entries(ENCODINGS))('keeps the characters of a very long line whole in %s', async (_, encode) => {
    const text = START + line('I', 3, 'a.go', 'µ€😀'.repeat(80_000)) + START.trim() + 'µ';
    const { logs } = await setAt(folderOf({ 'a.log': encode(text) })).scan();
    expect(textOf(logs[0]) === text).toBe(true);
  });

  it.each(Object.entries(ENCODINGS))('follows a file in %s that grows by single bytes', async (_, encode) => {
    const text = `${START}µ€😀\nµ😀`;
    const folder = folderOf({ 'a.log': encode(START) });
    const set = setAt(folder);
    const { logs } = await set.scan();
    for (const byte of encode(text).subarray(encode(START).length)) {
      fs.appendFileSync(path.join(folder, 'a.log'), Buffer.of(byte));
      expect(set.hasChanged()).toBe(true);
      await set.scan();
      expect(set.hasChanged()).toBe(false);
    }
    expect(textOf(logs[0])).toBe(text);
  });
});

describe('a folder of many logs', () => {
  const COUNT = 300;
  const nameOf = (n: number) => `${String(n).padStart(3, '0')}.log`;
  const logOf = (n: number) => times(n + 1, (at) => line('W', at, 'a.go', `log ${n}`));
  const many = (pack: (text: string) => string | Buffer = String) =>
    folderOf(Object.fromEntries(Array.from({ length: COUNT }, (_, n) => [nameOf(n), pack(logOf(n))])));

  it.each([String, gzipSync])('is read with few descriptors, and gives them all back', async (pack) => {
    const set = setAt(many(pack));
    const before = openDescriptors();
    const { logs } = await set.scan();
    expect(logs.filter((log, n) => textOf(log) === logOf(n) && log.tally().levels.warning === n + 1)).toHaveLength(
      COUNT,
    );
    expect(openDescriptors()).toBeLessThan(before + 110);
    set.close();
    expect(openDescriptors()).toBe(before);
  });

  it('is followed without opening its files at each poll', async () => {
    const folder = many();
    const set = setAt(folder);
    await set.scan();
    expect(set.hasChanged()).toBe(false);
    const open = vi.spyOn(fs, 'openSync');
    onTestFinished(() => open.mockRestore());
    expect([set.hasChanged(), open.mock.calls]).toEqual([false, []]);
    fs.appendFileSync(path.join(folder, nameOf(0)), START);
    fs.writeFileSync(path.join(folder, nameOf(1)), logOf(9));
    fs.rmSync(path.join(folder, nameOf(2)));
    expect(set.hasChanged()).toBe(true);
    const { logs, skipped } = await set.scan();
    expect(logs.slice(0, 2).map(textOf)).toEqual([logOf(0) + START, logOf(9)]);
    expect(skipped.map(({ message }) => message)).toEqual(['002.log: no such file']);
  });
});

it.each([3, 20_000])('keeps a value that only record %i of a log has', async (at) => {
  const text = times(40_000, (n) => line(n === at ? 'E' : 'I', n, 'a.go', 'text'));
  const [log] = (await setAt(folderOf({ 'a.log': text })).scan()).logs;
  expect([0, at, 100, 39_999].map((record) => log.level(record))).toEqual(['info', 'error', 'info', 'info']);
  expect(log.tally().levels).toMatchObject({ info: 39_999, error: 1 });
});
