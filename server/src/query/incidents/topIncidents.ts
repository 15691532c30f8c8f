import type { Incident } from '../../diagnose/incident';
import { recurringIncidents } from '../../diagnose/recurring';

const MAX_LISTED = 12;

export interface TopIncident {
  incident: Incident;
  /** The lesser incidents of the same trouble that it stands for. */
  repeats: Incident[];
}

/** The incidents that fit a page, worst first. When there are too many, the worst of each trouble stands for the rest. */
export function topIncidents(incidents: Incident[]): { listed: TopIncident[]; omitted: number } {
  if (incidents.length <= MAX_LISTED)
    return { listed: incidents.map((incident) => ({ incident, repeats: [] })), omitted: 0 };
  const groups = recurringIncidents(incidents);
  return {
    listed: groups.slice(0, MAX_LISTED).map((group) => ({ incident: group.worst, repeats: group.incidents.slice(1) })),
    omitted: groups.slice(MAX_LISTED).reduce((sum, group) => sum + group.incidents.length, 0),
  };
}
