import { shiftYears, yearsTo } from '../../log/time';
import type { ObservedLog, Tally } from '../../observe/observedLog';
import { memoized } from '../../util/collections';
import type { Duplicates } from '../duplicates/duplicates';

/** For each log, a function from its own times to the investigation's. */
export type Clocks = ((time: number) => number)[];

/** Logs that share records are on one clock, so a log without a shift takes that of its twin. */
export function sharedShifts(
  logs: readonly ObservedLog[],
  shifts: readonly number[],
  duplicates: Duplicates,
): number[] {
  const ofTwins = memoized((twins: number[]) => twins.map((twin) => shifts[twin]).find(Boolean) ?? 0);
  return logs.map((_, source) => shifts[source] || ofTwins(duplicates.twinsOf(source)));
}

/** Applies the shifts. A log that does not know its year takes that of its twin, or else of another log of its run. */
export function alignClocks(
  logs: readonly ObservedLog[],
  tallies: Tally[],
  shifts: readonly number[],
  duplicates: Duplicates,
  runs: number[][],
): Clocks {
  const isDated = (source: number): boolean => !Number.isNaN(tallies[source].start);
  const knowsYear = (source: number): boolean => isDated(source) && !logs[source].clock.yearAssumed;
  const clocks: Clocks = logs.map((_, source) => (time) => time + shifts[source]);
  for (const sources of runs) {
    const commonAnchor = sources.find(knowsYear) ?? sources.find(isDated);
    const anchorOf = memoized((twins: number[]) => twins.find(knowsYear) ?? commonAnchor ?? twins[0]);
    for (const source of sources) {
      const anchor = tallies[anchorOf(duplicates.twinsOf(source))];
      const years = logs[source].clock.yearAssumed ? yearsTo(tallies[source].start, anchor.start) : 0;
      if (years) clocks[source] = (time) => shiftYears(time, years) + shifts[source];
    }
  }
  return clocks;
}
