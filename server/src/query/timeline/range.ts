import { SEVERITY_RANK, type Incident, type Ref, type Request } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { shortObject } from '../../observe/caller';
import type {
  TimelineBar,
  TimelineLane,
  TimelineMark,
  TimelineQuery,
  TimelineRange,
} from '../../protocol/server/timeline';
import { attribute } from '../../trace/attribute';
import { parseTrace } from '../../trace/parseTrace';
import { groupBy, maxBy } from '../../util/collections';
import { formatDuration, plural, truncate } from '../../util/wording';
import { linkTo } from '../labels/location';
import { logNames } from '../labels/logNames';
import { singleLine } from '../labels/singleLine';
import { breakdownOf, groupName } from '../requests/breakdown';
import { culpritLabel, percent, timeClassOf } from '../requests/timeSpent';
import { timelineIncident, timelineModel, type PointEvent } from './model';
import { packIntoRows, type Cluster } from './packIntoRows';

const CELL_PX = 4;
const MARK_CELL_PX = 10;
const MAX_LANES = 14;
const MAX_ROWS = 10;
const MAX_BAND_ROWS = 4;
/** Dividing a bar into segments means reading its record, so with more wide bars than this none is divided. */
const MAX_SEGMENTED_BARS = 300;
const SEGMENTED_PX = 16;

/**
 * The timeline's content for a time range and a width in pixels. Items are clustered, so the result's size does not
 * grow with the log's.
 */
export function timelineRange(investigation: Investigation, query: TimelineQuery): TimelineRange {
  const { uri, start, end } = query;
  const msPerPixel = (end - start) / Math.min(20_000, Math.max(1, query.width));
  const { incidents, requests, events } = visibleIn(investigation, query);
  const isWorse = (a: Incident, b: Incident): boolean =>
    (SEVERITY_RANK[a.severity] - SEVERITY_RANK[b.severity] || b.weight - a.weight) < 0;
  const withSegments =
    requests.filter((request) => request.duration >= SEGMENTED_PX * msPerPixel).length <= MAX_SEGMENTED_BARS;
  const barOf = (cluster: Cluster<Request>): TimelineBar => ({
    ...plainBar(uri, cluster),
    segments:
      withSegments && cluster.count === 1 && cluster.item.duration >= SEGMENTED_PX * msPerPixel
        ? segmentsOf(investigation, cluster.item)
        : undefined,
  });
  const requestsOf = groupBy(requests, (request) => request.source);
  const eventsOf = groupBy(events, (event) => event.source);
  return {
    bands: packIntoRows(incidents, CELL_PX * msPerPixel, MAX_BAND_ROWS, isWorse).map(({ item, ...cluster }) => ({
      ...timelineIncident(uri, item),
      ...cluster,
    })),
    groups: logNames(investigation).map((name, source) => ({
      name,
      marks: marksOf(uri, eventsOf.get(source) ?? [], MARK_CELL_PX * msPerPixel),
      lanes: lanesOf(requestsOf.get(source) ?? [], query.laneBy).map(([name, own]): TimelineLane => {
        const clusters = packIntoRows(own, CELL_PX * msPerPixel, MAX_ROWS, (a, b) => a.duration > b.duration);
        return { name, rows: maxBy(clusters, (cluster) => cluster.row).row + 1, bars: clusters.map(barOf) };
      }),
    })),
    breakdown: breakdownOf(uri, requests),
    requestCount: requests.length,
  };
}

function visibleIn(
  investigation: Investigation,
  { start, end, text, kinds }: TimelineQuery,
): { incidents: Incident[]; requests: Request[]; events: PointEvent[] } {
  const model = timelineModel(investigation);
  const sought = text.trim().toLowerCase();
  const has = (...texts: string[]): boolean => texts.some((candidate) => candidate.toLowerCase().includes(sought));
  const isWanted = ({ kind }: Incident): boolean => kinds.length === 0 || kinds.includes(kind);
  const isOfKind = (ref: Ref): boolean => kinds.length === 0 || investigation.incidentsOf(ref).some(isWanted);
  const matches = ({ caller, webhook }: Request): boolean =>
    sought === '' || has(caller.client, caller.verb, caller.object, caller.user, webhook);
  const inTitle = (ref: Ref): boolean => investigation.incidentsOf(ref).some((incident) => has(incident.title));
  return {
    incidents: model.incidents
      .touching(start, end)
      .filter(
        (incident) => isWanted(incident) && (sought === '' || has(incident.title) || incident.requests.some(matches)),
      ),
    requests: model.requests
      .touching(start, end)
      .filter((request) => isOfKind(request) && (matches(request) || inTitle(request))),
    events: model.events
      .touching(start, end)
      .filter((event) => isOfKind(event) && (sought === '' || has(event.text) || inTitle(event))),
  };
}

/**
 * Groups requests into lanes, sorted by name so that they keep their order while the view pans. If there are too many
 * lanes, the least busy are combined.
 */
function lanesOf(requests: Request[], laneBy: TimelineQuery['laneBy']): [name: string, requests: Request[]][] {
  const lanes = [...groupBy(requests, (request) => groupName(request, laneBy))];
  const busiest =
    lanes.length <= MAX_LANES ? lanes : lanes.sort((a, b) => b[1].length - a[1].length).slice(0, MAX_LANES - 1);
  const names = new Set(busiest.map(([name]) => name));
  const rest = busiest === lanes ? [] : requests.filter((request) => !names.has(groupName(request, laneBy)));
  busiest.sort(([a], [b]) => a.localeCompare(b, 'en'));
  return rest.length > 0 ? [...busiest, [plural(lanes.length - busiest.length, 'other'), rest]] : busiest;
}

function plainBar(uri: string, { item, start, end, count, row }: Cluster<Request>): TimelineBar {
  const { caller, operation, duration, culprit, culpritTime } = item;
  const blame = culprit === 'unknown' ? '' : `, ${percent(culpritTime, duration)} ${culpritLabel(item)}`;
  return {
    link: linkTo(uri, item),
    start,
    end,
    count,
    row,
    timeClass: timeClassOf(culprit),
    label: singleLine(`${caller.verb || operation.name} ${truncate(shortObject(caller.object), 120)}`),
    detail: singleLine(`${formatDuration(duration)}${blame}${caller.client && ` · ${truncate(caller.client, 60)}`}`),
  };
}

function segmentsOf(investigation: Investigation, request: Request): TimelineBar['segments'] {
  const trace = request.others ? undefined : parseTrace(investigation.record(request).message);
  return (trace && attribute(trace).segments)?.map(({ start, end, culprit }) => ({
    start: request.start + start,
    end: request.start + end,
    timeClass: timeClassOf(culprit),
  }));
}

function marksOf(uri: string, events: PointEvent[], cellSize: number): TimelineMark[] {
  return [...groupBy(events, (event) => event.type).values()].flatMap((ofType) =>
    packIntoRows(ofType, cellSize, 1, () => false).map(({ item, count }) => ({
      link: linkTo(uri, item),
      time: item.start,
      count,
      type: item.type,
      label: singleLine(truncate(item.type === 'service' ? `Service ${item.text} got its cluster IP` : item.text, 200)),
    })),
  );
}
