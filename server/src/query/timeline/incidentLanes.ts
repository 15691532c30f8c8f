// Gives each incident its lane and row. This looks at the whole log, so zooming and panning change neither.
import type { Subject } from '../../catalogue/subject';
import type { Incident } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { groupBy } from '../../util/collections';
import { byStart, IntervalIndex } from '../../util/intervals';
import type { TimelineFilter } from './filter';

/** The most subjects that get their own lane when the rest have to share one. */
const MAX_OWN_LANES = 12;
const MAX_ROWS = 3;

interface Lane {
  /** Undefined for the lane that the remaining subjects share. */
  subject: Subject | undefined;
  subjectCount: number;
  worst: Incident;
  rows: IntervalIndex<Incident>[];
}

export interface IncidentLanes {
  bySubject: Lane[];
  /** Undefined if every incident has a subject. */
  withoutSubject: IntervalIndex<Incident> | undefined;
}

/** The lanes for the latest filter of each investigation. */
const latest = new WeakMap<Investigation, { key: string; lanes: IncidentLanes }>();

export function incidentLanes(investigation: Investigation, filter: TimelineFilter): IncidentLanes {
  const cached = latest.get(investigation);
  if (cached?.key === filter.key) return cached.lanes;
  const { incidents, verdict } = investigation;
  // The verdict may lead with a cause that ranks below its consequences. That cause gets the first lane.
  const worstFirst = verdict.lead ? [verdict.lead, ...incidents.filter((each) => each !== verdict.lead)] : incidents;
  const lanes = lanesOf(worstFirst.filter((each) => !Number.isNaN(each.start) && filter.keepsIncident(each)));
  latest.set(investigation, { key: filter.key, lanes });
  return lanes;
}

function lanesOf(worstFirst: Incident[]): IncidentLanes {
  const groups = groupBy(worstFirst, ({ subject }) => (subject ? `${subject.type} ${subject.name}` : ''));
  const withoutSubject = groups.get('');
  groups.delete('');
  const own = [...groups.values()];
  const rest = own.length > MAX_OWN_LANES + 1 ? own.splice(MAX_OWN_LANES) : [];
  const bySubject = own.map((incidents) => laneOf(incidents, incidents[0].subject, 1));
  if (rest.length > 0) bySubject.push(laneOf(rest.flat(), undefined, rest.length));
  return { bySubject, withoutSubject: withoutSubject && new IntervalIndex(withoutSubject) };
}

/** Incidents that overlap in time get different rows. One that finds no free row goes in the last. */
function laneOf(incidents: Incident[], subject: Subject | undefined, subjectCount: number): Lane {
  const rows: Incident[][] = [];
  const rowEnds: number[] = [];
  for (const incident of incidents.toSorted(byStart)) {
    const free = rowEnds.findIndex((end) => end < incident.start);
    const row = free < 0 ? Math.min(rows.length, MAX_ROWS - 1) : free;
    (rows[row] ??= []).push(incident);
    rowEnds[row] = Math.max(rowEnds[row] ?? -Infinity, incident.end);
  }
  return { subject, subjectCount, worst: incidents[0], rows: rows.map((row) => new IntervalIndex(row)) };
}
