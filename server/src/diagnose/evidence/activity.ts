// When each program wrote. A file may be saved newest first, so the order of its records does not show that.
import type { Program } from '../../catalogue/kind';
import { groupBy, memoized, sumBy } from '../../util/collections';
import type { AlignedLogs } from './alignedLogs';
import { recordsByWriter } from './streams';

/** The times of a program's records on the investigation's clock, in ascending order. */
export type Activity = (program: Program) => Float64Array;

/** `programs` are by log, and then by writer. The times of each are collected when they are first needed. */
export function activityOf({ logs, clocks, duplicates }: AlignedLogs, programs: Program[][]): Activity {
  const streams = groupBy(
    programs.flatMap((ofLog, source) => ofLog.map((program, writer) => ({ program, source, writer }))),
    ({ program }) => program,
  );
  const recordsIn = memoized((source: number) => recordsByWriter(logs[source]));
  return memoized((program) => {
    const own = streams.get(program) ?? [];
    const times = new Float64Array(sumBy(own, ({ source, writer }) => recordsIn(source)[writer].length));
    let count = 0;
    for (const { source, writer } of own) {
      const [log, clock, records] = [logs[source], clocks[source], recordsIn(source)[writer]];
      for (let n = 0; n < records.length; n++) {
        const time = clock(log.time(records[n]));
        if (!Number.isNaN(time) && !duplicates.has(source, records[n])) times[count++] = time;
      }
    }
    return times.subarray(0, count).sort();
  });
}
