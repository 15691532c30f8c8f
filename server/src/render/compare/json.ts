import type { Investigation } from '../../diagnose/investigation';
import type { Recurring } from '../../diagnose/recurring';
import type { Comparison, Runs } from '../../query/compare/compare';
import { representativeGroup } from '../../query/compare/incidentChanges';
import { groupOf, type TimedIncident } from '../../query/compare/sideBySide';
import { sizeOf } from '../../query/compare/size';
import { locationOf } from '../../query/labels/location';
import type { RecordCount } from '../../query/patterns/shapeTallies';
import { jsonIncident } from '../report/json';

/** The public JSON of `compare`. Fields may be added, but never changed or removed. */
export function comparisonJson(
  { verdict, incidents, sideBySide, messages }: Comparison,
  { good, bad }: Runs,
  mostEvidence?: number,
): Record<string, unknown> {
  const group = (run: Investigation, side?: Recurring): object | null =>
    side
      ? { incidents: side.incidents.length, ...jsonSize(side), worst: jsonIncident(run, side.worst, mostEvidence) }
      : null;
  const timed = (run: Investigation, side?: TimedIncident): object | null =>
    side
      ? {
          sinceStartMs: Math.round(side.sinceStart),
          ...jsonSize(groupOf(side)),
          incident: jsonIncident(run, side.incident),
        }
      : null;
  const tally = (run: Investigation, { count, refs }: RecordCount): object => ({
    count,
    locations: refs.map((ref) => locationOf(run, ref)),
  });
  return {
    version: 1,
    verdict,
    troubles: incidents.map((row) => {
      const { kind, webhook } = representativeGroup(row).worst;
      return { change: row.change, kind, webhook, good: group(good, row.good), bad: group(bad, row.bad) };
    }),
    sideBySide: sideBySide.map((row) => ({
      change: row.change,
      good: timed(good, row.good),
      bad: timed(bad, row.bad),
    })),
    messages: messages.map((row) => ({
      change: row.change,
      shape: row.shape,
      routine: row.isRoutine,
      good: tally(good, row.good),
      bad: tally(bad, row.bad),
    })),
  };
}

function jsonSize(group: Recurring | undefined): object | undefined {
  if (!group) return undefined;
  const { count, longestMs, lastedMs } = sizeOf(group);
  return { count, longestMs: Math.round(longestMs), lastedMs: Math.round(lastedMs) };
}
