import type { Request } from '../../diagnose/incident';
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
import { culpritLabel, hasMisleadingTimes, percent, STALL_LABEL, timeClassOf } from '../requests/timeSpent';
import { bandsIn } from './bands';
import { timelineFilter } from './filter';
import { incidentLanes } from './incidentLanes';
import { timelineModel, type PointEvent } from './model';
import { packIntoRows, type Cluster } from './packIntoRows';

const CELL_PX = 4;
const MARK_CELL_PX = 10;
const MAX_LANES = 14;
const MAX_ROWS = 10;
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
  const model = timelineModel(investigation);
  const filter = timelineFilter(investigation, query);
  const requests = model.requests.touching(start, end).filter(filter.keepsRequest);
  const events = model.events.touching(start, end).filter(filter.keepsEvent);
  const withSegments =
    requests.filter((request) => request.duration >= SEGMENTED_PX * msPerPixel).length <= MAX_SEGMENTED_BARS;
  const barOf = (cluster: Cluster<Request>): TimelineBar => ({
    ...plainBar(investigation, uri, cluster),
    segments:
      withSegments && cluster.count === 1 && cluster.item.duration >= SEGMENTED_PX * msPerPixel
        ? segmentsOf(investigation, cluster.item)
        : undefined,
  });
  const requestsOf = groupBy(requests, (request) => request.source);
  const eventsOf = groupBy(events, (event) => event.source);
  return {
    ...bandsIn(incidentLanes(investigation, filter), query, CELL_PX * msPerPixel),
    groups: logNames(investigation).map((name, source) => ({
      name,
      marks: marksOf(uri, eventsOf.get(source) ?? [], MARK_CELL_PX * msPerPixel),
      lanes: lanesOf(requestsOf.get(source) ?? [], query.laneBy).map(([name, own]): TimelineLane => {
        const clusters = packIntoRows(own, CELL_PX * msPerPixel, MAX_ROWS, (a, b) => a.duration > b.duration);
        return { name, rows: maxBy(clusters, (cluster) => cluster.row).row + 1, bars: clusters.map(barOf) };
      }),
    })),
    breakdown: breakdownOf(investigation, uri, requests),
    requestCount: requests.length,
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

function plainBar(
  investigation: Investigation,
  uri: string,
  { item, start, end, count, row }: Cluster<Request>,
): TimelineBar {
  const { caller, operation, duration, culprit, culpritTime } = item;
  const isStalled = hasMisleadingTimes(investigation, item);
  const share = culprit === 'unknown' ? '' : `, ${percent(culpritTime, duration)} ${culpritLabel(item)}`;
  const blame = isStalled ? `, ${STALL_LABEL}` : share;
  return {
    link: linkTo(uri, item),
    start,
    end,
    count,
    row,
    timeClass: isStalled ? 'stall' : timeClassOf(culprit),
    label: singleLine(`${caller.verb || operation.name} ${truncate(shortObject(caller.object), 120)}`),
    detail: singleLine(`${formatDuration(duration)}${blame}${caller.client && ` · ${truncate(caller.client, 60)}`}`),
  };
}

function segmentsOf(investigation: Investigation, request: Request): TimelineBar['segments'] {
  if (request.others || hasMisleadingTimes(investigation, request)) return undefined;
  const trace = parseTrace(investigation.record(request).message);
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
