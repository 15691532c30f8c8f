import { groupBy, sumBy } from '../util/collections';
import { KINDS } from '../catalogue/kinds';
import { SEVERITY_RANK, type Incident } from './incident';

/** Incidents that are the same problem happening again. */
export interface Recurring {
  /** Worst first. */
  incidents: Incident[];
  worst: Incident;
  count: number;
  weight: number;
}

/** Equal for incidents that are the same problem, at any time and in any run. */
export function recurrenceKey(incident: Incident): string {
  const { recursBy } = KINDS[incident.kind];
  const { ownSubject } = incident;
  const detail = recursBy ? recursBy(incident) : ownSubject?.type === 'process' ? undefined : ownSubject?.name;
  return detail === undefined ? incident.kind : `${incident.kind} ${detail}`;
}

/** Groups incidents, which must be worst first. The lead comes first, then the problem that did most harm in all. */
export function recurringIncidents(incidents: readonly Incident[]): Recurring[] {
  return [...groupBy(incidents, recurrenceKey).values()]
    .map((group) => ({
      incidents: group,
      worst: group[0],
      count: sumBy(group, (incident) => incident.count),
      weight: sumBy(group, (incident) => incident.weight),
    }))
    .sort(
      (a, b) =>
        Number(b.worst.rank === 1) - Number(a.worst.rank === 1) || byUrgency(a.worst, b.worst) || b.weight - a.weight,
    );
}

/** By severity, and then what persists before what ended or was a blip. */
export function byUrgency(a: Incident, b: Incident): number {
  return SEVERITY_RANK[a.severity] - SEVERITY_RANK[b.severity] || Number(b.persists) - Number(a.persists);
}
