import type { ObservedLog, Tally } from '../../observe/observedLog';
import type { Interval } from '../../util/intervals';
import { Duplicates } from '../duplicates/duplicates';
import { separateRuns } from '../runs/runs';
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
  /** The sources of each run. Logs of separate runs say nothing about each other. */
  runs: number[][];
  /** The index of a log's run. */
  runOf: number[];
}

export function alignLogs(logs: readonly ObservedLog[], ownShifts: readonly number[]): AlignedLogs {
  const tallies = logs.map((log) => log.tally());
  const duplicates = new Duplicates(logs);
  const shifts = sharedShifts(logs, ownShifts, duplicates);
  const timesOf = (runs: number[][]): Pick<AlignedLogs, 'clocks' | 'periods'> => {
    const clocks = alignClocks(logs, tallies, shifts, duplicates, runs);
    const periods = tallies.map(({ start, end }, source) => ({
      start: clocks[source](start),
      end: clocks[source](end),
    }));
    return { clocks, periods };
  };
  const asOneRun = timesOf([[...logs.keys()]]);
  const runs = separateRuns({ logs, duplicates, ...asOneRun });
  const runOf = logs.map(() => 0);
  runs.forEach((sources, run) => sources.forEach((source) => (runOf[source] = run)));
  const components = logs.map((log) => log.components());
  return {
    logs,
    tallies,
    components,
    duplicates,
    shifts,
    runs,
    runOf,
    ...(runs.length > 1 ? timesOf(runs) : asOneRun),
  };
}
