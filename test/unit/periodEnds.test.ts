import { describe, expect, it } from 'vitest';
import { formatTimestamp, parsePeriod } from '../../server/src';
import { investigate } from './support';

const logOf = (...stamps) => stamps.map((stamp) => `I${stamp}.000000       1 a.go:1] tick\n`).join('');
const MORNING = logOf('0312 09:00:00', '0312 10:00:00');
const NIGHT = logOf('0312 23:00:00', '0313 01:00:00');
const DAYS = logOf('0312 09:00:00', '0314 10:00:00');

async function read(log, ends) {
  const { start, end } = parsePeriod(ends, await investigate(log));
  return [start, end].map((time) => formatTimestamp(time)?.slice(8) ?? 'open').join(' to ');
}

describe('the ends of a period', () => {
  it.each([
    [MORNING, { since: '09:15' }, '12T09:15:00.000 to open'],
    [MORNING, { until: '09:15' }, 'open to 12T09:15:59.999'],
    [MORNING, { since: '8:00', until: '11:00:30' }, '12T08:00:00.000 to 12T11:00:30.999'],
    [MORNING, { since: '1h5m', until: '10m' }, '12T08:55:00.000 to 12T09:50:00.000'],
    [NIGHT, { since: '23:30', until: '00:30' }, '12T23:30:00.000 to 13T00:30:59.999'],
    [NIGHT, { since: '22:00', until: '02:00' }, '12T22:00:00.000 to 13T02:00:59.999'],
    [DAYS, { since: '2026-03-13T09:15:30Z', until: '2026-03-13' }, '13T09:15:30.000 to 13T23:59:59.999'],
  ])('are read: %#', async (log, ends, expected) => expect(await read(log, ends)).toBe(expected));

  it.each([
    [MORNING, { since: 'yesterday' }, '"yesterday" is not a time'],
    [MORNING, { since: '2026-03-12T09:15+02:00' }, "on the log's clock"],
    [MORNING, { since: '25:00' }, 'not a time of day'],
    [MORNING, { until: '2026-02-30' }, 'not a date'],
    [MORNING, { since: '09:30', until: '09:10' }, 'ends before it starts'],
    [MORNING, { since: '10:30' }, 'It runs from 2026-03-12 09:00:00 to 2026-03-12 10:00:00'],
    [DAYS, { since: '09:30' }, 'on several days'],
    ['panic: no time\n', { since: '09:30' }, 'has no times'],
  ])('are refused: %#', async (log, ends, message) => expect(read(log, ends)).rejects.toThrow(message));
});
