import { groupBy, maxBy, sumBy } from '../util/collections';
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

/** The first incident to outlast this one that is the same problem, or of the same kind and subject with any cause. */
export function nextLike(incident: Incident, incidents: readonly Incident[]): Incident | undefined {
  const { kind, end } = incident;
  const key = recurrenceKey(incident);
  // Unexplained errors have nothing in common but the program that wrote them.
  const subject = kind === 'other-error' ? incident.ownSubject : incident.subject;
  const isLike = (other: Incident): boolean =>
    recurrenceKey(other) === key || (subject !== undefined && other.subject?.name === subject.name);
  const later = incidents.filter((other) => other.kind === kind && other.end > end && isLike(other));
  return later.length > 0 ? maxBy(later, ({ start }) => -start) : undefined;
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
