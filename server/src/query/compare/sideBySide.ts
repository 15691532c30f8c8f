import type { Incident } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { recurrenceKey, recurringIncidents, type Recurring } from '../../diagnose/recurring';
import { byStart, spanOf } from '../../util/intervals';
import { formatDuration } from '../../util/wording';
import { changeOf, sizePhrase, type Change } from './size';

/** Like incidents of two runs are matched if their times, counted from each run's start, are at most this far apart. */
const SAME_STEP_MS = 30_000;
const MAX_SIDE_BY_SIDE = 100;

export interface TimedIncident {
  incident: Incident;
  /** Milliseconds since its run's first record. */
  sinceStart: number;
}

/** Has both sides where an incident of the good run matches an incident of the bad run. */
export interface SideBySideRow {
  change: Change;
  good?: TimedIncident;
  bad?: TimedIncident;
}

/** The worst incidents of both runs, ordered by the time since each run's start. */
export function sideBySide(good: Investigation, bad: Investigation): SideBySideRow[] {
  const [before, after] = [good, bad].map(({ incidents, periods }) => {
    const { start } = spanOf(periods);
    return incidents
      .slice(0, MAX_SIDE_BY_SIDE)
      .sort(byStart)
      .map((incident) => ({ incident, sinceStart: Math.max(0, incident.start - start) }));
  });
  const unmatched = new Set(before);
  const rows: SideBySideRow[] = after.map((timed) => {
    const match = [...unmatched].find(
      ({ incident, sinceStart }) =>
        recurrenceKey(incident) === recurrenceKey(timed.incident) &&
        incident.cause === timed.incident.cause &&
        Math.abs(sinceStart - timed.sinceStart) <= SAME_STEP_MS,
    );
    if (match) unmatched.delete(match);
    return rowOf(match, timed);
  });
  const timeOf = (row: SideBySideRow): number => (row.bad ?? row.good)?.sinceStart ?? 0;
  return [...rows, ...[...unmatched].map((timed) => rowOf(timed, undefined))].sort(
    (a, b) => timeOf(a) - timeOf(b) || 0,
  );
}

function rowOf(good: TimedIncident | undefined, bad: TimedIncident | undefined): SideBySideRow {
  return { change: changeOf(groupOf(good), groupOf(bad)), good, bad };
}

/** One side of a row: `1 request, waiting 4.2 s, at +44.0 s`. */
export function timedPhrase(side: TimedIncident | undefined, other: TimedIncident | undefined): string {
  const size = sizePhrase(groupOf(side), groupOf(other));
  return side && !Number.isNaN(side.sinceStart) ? `${size}, at +${formatDuration(side.sinceStart)}` : size;
}

export function groupOf(side: TimedIncident | undefined): Recurring | undefined {
  return side && recurringIncidents([side.incident])[0];
}
