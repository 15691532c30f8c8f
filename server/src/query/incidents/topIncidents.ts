import type { Incident } from '../../diagnose/incident';
import { recurringIncidents } from '../../diagnose/recurring';
import { spanOf, type Interval } from '../../util/intervals';
import { formatTimestamp } from '../../util/wording';

const MAX_LISTED = 12;

export interface Listed {
  incident: Incident;
  /** The lesser incidents of the same trouble that it stands for. */
  repeats: Incident[];
}

/** The incidents that fit a page, worst first. When there are too many, the worst of each trouble stands for the rest. */
export function onePage(incidents: Incident[]): { listed: Listed[]; omitted: number } {
  if (incidents.length <= MAX_LISTED)
    return { listed: incidents.map((incident) => ({ incident, repeats: [] })), omitted: 0 };
  const troubles = recurringIncidents(incidents);
  return {
    listed: troubles
      .slice(0, MAX_LISTED)
      .map((trouble) => ({ incident: trouble.worst, repeats: trouble.incidents.slice(1) })),
    omitted: troubles.slice(MAX_LISTED).reduce((sum, trouble) => sum + trouble.incidents.length, 0),
  };
}

/** `2026-07-03 11:57:44 to 11:58:55`; empty where there are no times. */
export function periodOf(intervals: readonly Interval[]): string {
  const { start, end } = spanOf(intervals);
  const [from, to] = [start, end].map((time) => formatTimestamp(time)?.slice(0, -4).replace('T', ' '));
  return from && to ? `${from} to ${from.slice(0, 10) === to.slice(0, 10) ? to.slice(11) : to}` : '';
}
