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
  const detail = recursBy ? recursBy(incident) : incident.subject?.name;
  return detail === undefined ? incident.kind : `${incident.kind} ${detail}`;
}

/** Groups incidents, which must be worst first. The problem that did most harm in all comes first. */
export function recurringIncidents(incidents: readonly Incident[]): Recurring[] {
  return [...groupBy(incidents, recurrenceKey).values()]
    .map((group) => ({
      incidents: group,
      worst: group[0],
      count: sumBy(group, (incident) => incident.count),
      weight: sumBy(group, (incident) => incident.weight),
    }))
    .sort((a, b) => SEVERITY_RANK[a.worst.severity] - SEVERITY_RANK[b.worst.severity] || b.weight - a.weight);
}
