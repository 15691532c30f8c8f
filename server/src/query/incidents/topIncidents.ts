import type { Incident } from '../../diagnose/incident';
import { recurringIncidents } from '../../diagnose/recurring';

const MAX_LISTED = 12;

export interface TopIncident {
  incident: Incident;
  /** The less severe incidents with the same recurrence key, which are not listed themselves. */
  repeats: Incident[];
}

/**
 * The incidents that fit on one page of a report, worst first. If there are too many, only the worst incident of each
 * recurring group is listed.
 */
export function topIncidents(incidents: Incident[]): { listed: TopIncident[]; omitted: number } {
  if (incidents.length <= MAX_LISTED)
    return { listed: incidents.map((incident) => ({ incident, repeats: [] })), omitted: 0 };
  const groups = recurringIncidents(incidents);
  return {
    listed: groups.slice(0, MAX_LISTED).map((group) => ({ incident: group.worst, repeats: group.incidents.slice(1) })),
    omitted: groups.slice(MAX_LISTED).reduce((sum, group) => sum + group.incidents.length, 0),
  };
}
