import { SEVERITY_RANK, type Incident } from '../../diagnose/incident';
import type { TimelineBand, TimelineQuery, TimelineRange } from '../../protocol/server/timeline';
import type { IntervalIndex } from '../../util/intervals';
import { linkTo } from '../labels/location';
import type { IncidentLanes } from './incidentLanes';
import { timelineIncident, timelineSubject } from './model';
import { packIntoRows } from './packIntoRows';

const MAX_SHARED_ROWS = 4;

const isWorse = (a: Incident, b: Incident): boolean =>
  (SEVERITY_RANK[a.severity] - SEVERITY_RANK[b.severity] || b.weight - a.weight) < 0;

/** The incidents of a range in their lanes. Those shorter than `cellSize` are merged with their neighbours. */
export function bandsIn(
  { bySubject, withoutSubject }: IncidentLanes,
  { uri, start, end }: TimelineQuery,
  cellSize: number,
): Pick<TimelineRange, 'bands' | 'subjectLanes' | 'hasSharedLane'> {
  const pack = (index: IntervalIndex<Incident>, maxRows: number): TimelineBand[] => {
    const incidents = index.touching(start, end);
    const clusters = packIntoRows(incidents, cellSize, maxRows, isWorse);
    // A merged band is open if the incident at its right end is ongoing, which may not be its worst.
    const ends = new Set(clusters.map((cluster) => cluster.end));
    const openEnds = new Set(incidents.filter((each) => ends.has(each.end) && each.ongoing).map((each) => each.end));
    return clusters.map(({ item, ...cluster }) => ({
      ...timelineIncident(uri, item),
      ...cluster,
      ongoing: openEnds.has(cluster.end),
    }));
  };
  return {
    bands: [
      ...(withoutSubject ? pack(withoutSubject, MAX_SHARED_ROWS) : []),
      ...bySubject.flatMap(({ rows }, lane) =>
        rows.flatMap((incidents, row) => pack(incidents, 1).map((band) => ({ ...band, lane, row }))),
      ),
    ],
    subjectLanes: bySubject.map(({ subject, subjectCount, worst, rows }) => ({
      subject: subject && timelineSubject(subject),
      subjectCount,
      rows: rows.length,
      worst: linkTo(uri, worst.best),
    })),
    hasSharedLane: withoutSubject !== undefined,
  };
}
