import { describe, expect, it } from 'vitest';
import { formatShift, investigateTexts, parseFileShift, parseShift } from '../../server/src';
import { NOW, run } from './support';

const HOUR = 3_600_000;

describe('a clock shift', () => {
  it.each([
    ['0', 0],
    ['+0', 0],
    ['-0', 0],
    ['-2h', -2 * HOUR],
    ['+5h30m', 5.5 * HOUR],
    [' + 5h 30m ', 5.5 * HOUR],
    ['1.5s', 1500],
    ['2000us', 2],
  ])('reads "%s", and reads what it prints', (text, shift) => {
    expect([parseShift(text), parseShift(formatShift(shift))]).toEqual([shift, shift]);
  });

  it.each(['', '2', 'soon', '2h-', '1d'])('rejects "%s"', (text) => {
    expect(parseShift(text)).toBeUndefined();
  });

  it('names its file before the last equals sign', () => {
    expect(parseFileShift('node=a\\etcd.log=-2h')).toEqual({ file: 'node=a/etcd.log', shift: -2 * HOUR });
    expect([parseFileShift('=2h'), parseFileShift('2h')]).toEqual([undefined, undefined]);
  });

  it('moves the logs whose path ends with that file', async () => {
    const texts = [
      { name: 'run/api.log', text: run('slow-disk') },
      { name: 'run/etcd.log', text: run('slow-disk', 'etcd').replaceAll('T09:', 'T11:') },
    ];
    const shifted = (file: string) => investigateTexts(texts, { shifts: [{ file, shift: -2 * HOUR }], now: NOW });
    expect((await shifted('etcd.log')).incidents[0].cause).toBe('disk');
    await expect(shifted('cd.log')).rejects.toThrow('none of the logs');
  });
});
