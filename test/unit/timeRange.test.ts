import { expect, it } from 'vitest';
import { formatTimestamp, parseTimeRange } from '../../server/src';
import { investigate } from './support';

const logOf = (...stamps: string[]) => stamps.map((stamp) => `I03${stamp}:00.000000       1 a.go:1] tick\n`).join('');
const LOGS = {
  day: logOf('12 09:00', '12 23:55'),
  night: logOf('12 22:00', '13 01:30', '13 03:00'),
  days: logOf('12 09:30', '13 09:30', '13 15:30', '14 18:00'),
};

async function parse(log: keyof typeof LOGS, text: string) {
  const { start, end } = parseTimeRange(text, await investigate(LOGS[log]));
  return [start, end].map((time) => formatTimestamp(time)?.slice(8, 19)).join(' ');
}

it.each([
  ['night', '01:00 to 02:00', '13T01:00:00 13T02:00:59'],
  ['night', '21:00 to 22:30:05', '12T21:00:00 12T22:30:05'],
  ['night', '23:00 to 02:00', '12T23:00:00 13T02:00:59'],
  ['night', '22:00 to 24:00', '12T22:00:00 12T23:59:59'],
  ['night', '23:00 to 2026-03-13 02:00', '12T23:00:00 13T02:00:59'],
  ['night', '2026-03-12T23:00 to 02:00', '12T23:00:00 13T02:00:59'],
  ['day', '23:50 to 00:10', '12T23:50:00 13T00:10:59'],
  ['day', ' from 9:15-9:15 ', '12T09:15:00 12T09:15:59'],
  ['days', '15:00 to 16:00', '13T15:00:00 13T16:00:59'],
  ['days', '2026-03-13 09:00 to 10:00', '13T09:00:00 13T10:00:59'],
  ['days', '2026-03-12 09:00 to 2026-03-14 08:00', '12T09:00:00 14T08:00:59'],
] as const)('in the %s log, reads "%s"', async (log, text, range) => {
  expect(await parse(log, text)).toBe(range);
});

it.each([
  ['days', '09:00 to 10:00', 'on 2026-03-12 and 2026-03-13'],
  ['days', '04:00 to 05:00', 'no record at that time on any day'],
  ['day', '04:00 to 05:00', 'It runs from 09:00:00 to 23:55:00'],
  ['day', '11:00 to 10:00', 'ends before it starts'],
  ['day', '2026-03-12 11:00 to 10:00', 'ends before it starts'],
  ['days', '2026-03-13 09:00 to 2026-03-12 10:00', 'ends before it starts'],
  ['day', '22:00 to 22:99', '22:99 is not a time'],
  ['day', '22:00 to 25:00', '25:00 is not a time'],
  ['day', '22:00:60 to 23:00', '22:00:60 is not a time'],
  ['day', '2026-02-30 09:00 to 10:00', '2026-02-30 is not a date'],
  ['day', '2026-13-01 09:00 to 10:00', '2026-13-01 is not a date'],
  ['day', '9:00 to 10:00 pm', 'Give two times'],
  ['day', '109:00 to 10:001', 'Give two times'],
  ['day', '09:00', 'Give two times'],
] as const)('in the %s log, says what is wrong with "%s"', async (log, text, problem) => {
  await expect(parse(log, text)).rejects.toThrow(problem);
});
