import { groupBy, sumBy } from '../util/collections';
import type { LogEvent } from './evidence';
import { SEVERITY_RANK, type Incident } from './incident';
import { errorKey } from './rules/messages';

/** Incidents that are the same thing happening again. */
export interface Recurring {
  /** Worst first. */
  incidents: Incident[];
  worst: Incident;
  count: number;
  weight: number;
}

/** The same for the same trouble, at any time and in any run. */
export function recurrenceKey({ kind, webhook, cause, entry, best }: Incident): string {
  if (kind === 'other-error') return `${kind} ${errorKey(best as LogEvent)}`;
  if (kind === 'etcd-error' || kind === 'throttling') return `${kind} ${cause}`;
  if (kind === 'auth-failure') return `${kind} ${entry?.id}`;
  return webhook === undefined ? kind : `${kind} ${webhook}`;
}

/** Sums up incidents, which must be worst first. The trouble that did most harm in all comes first. */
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
