import { expect, it } from 'vitest';
import { ENTRIES } from '../../server/src';
import { investigate, line, SAMPLE, START, times } from './support';

const recordsOf = (log: string) => log.split(/^(?=[IWEF]\d{4} )/m);

async function incidentsIn(records: string[]) {
  return (await investigate(records.join(''))).incidents.map(({ title, severity, start, end, why, ongoing }) => {
    return { title, severity, start, end, why, ongoing };
  });
}

const chatter = (from: number, count: number) => times(count, (at) => line('I', at, 'cacher.go', 'Synced'), 1, from);
const restartAt = (at: number) => line('I', at, 'server.go', 'Version: v1.29.4');

/** Each message that is routine at start-up, just before a restart that follows no stop line, and after it. */
const CRASHES = ENTRIES.filter(({ kind, routineAt }) => kind && routineAt && routineAt !== 'stop').flatMap((entry) => {
  const [, level, file, message] = /^([IWE])\d{4} \S+ +\d+ (\S+):\d+\] (.*)$/.exec(entry.sample) ?? [];
  if (!message) return [];
  const noise = (at: number) => line(level, at, file, message);
  return START + noise(3) + chatter(4, 90) + noise(98) + restartAt(100) + noise(101) + chatter(102, 90);
});

it.each([
  ['newest first', (records: string[]) => records.toReversed()],
  ['as one stream after another', (records: string[]) => records.toSorted((a, b) => a[0].localeCompare(b[0]))],
])('finds the same incidents in a log that is saved %s', async (_, reorder) => {
  expect(CRASHES.length).toBeGreaterThan(5);
  for (const records of [...CRASHES, SAMPLE].map(recordsOf))
    expect(await incidentsIn(reorder(records))).toEqual(await incidentsIn(records));
});
