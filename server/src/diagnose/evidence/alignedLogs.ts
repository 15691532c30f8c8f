import type { ObservedLog, Tally } from '../../observe/observedLog';
import type { Interval } from '../../util/intervals';
import { Duplicates } from '../duplicates/duplicates';
import { alignClocks, sharedShifts, type Clocks } from './clocks';

/** The logs on one clock, with what is known of each as a whole. Each list is by source. */
export interface AlignedLogs {
  logs: readonly ObservedLog[];
  tallies: Tally[];
  components: string[][];
  duplicates: Duplicates;
  /** In milliseconds. A log has its own shift, or else that of a log that it shares records with. */
  shifts: number[];
  clocks: Clocks;
  /** From a log's earliest record to its latest, on the investigation's clock. */
  periods: Interval[];
}

export function alignLogs(logs: readonly ObservedLog[], ownShifts: readonly number[]): AlignedLogs {
  const tallies = logs.map((log) => log.tally());
  const duplicates = new Duplicates(logs);
  const shifts = sharedShifts(logs, ownShifts, duplicates);
  const clocks = alignClocks(logs, tallies, shifts, duplicates);
  const periods = tallies.map(({ start, end }, source) => ({ start: clocks[source](start), end: clocks[source](end) }));
  return { logs, tallies, components: logs.map((log) => log.components()), duplicates, shifts, clocks, periods };
}
