import { SEVERITY_RANK, type Incident, type Ref, type Request } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { shortObject } from '../../observe/caller';
import type {
  BreakdownRow,
  TimelineBar,
  TimelineLane,
  TimelineMark,
  TimelineQuery,
  TimelineRange,
} from '../../protocol/server/timeline';
import { attribute } from '../../trace/attribute';
import { parseTrace } from '../../trace/parseTrace';
import { groupBy, maxBy, sumBy } from '../../util/collections';
import { formatDuration, plural, truncate } from '../../util/wording';
import { logNames } from '../labels/logNames';
import { singleLine } from '../labels/singleLine';
import { culpritLabel, percent, timeClassOf } from '../requests/timeSpent';
import { linkTo, timelineIncident, timelineModel, type Moment } from './model';
import { stack, type Pile } from './stack';

const GRAIN_PX = 4;
const MARK_GRAIN_PX = 10;
const MOST_LANES = 14;
const MOST_ROWS = 10;
const MOST_BAND_ROWS = 4;
const MOST_BREAKDOWN_ROWS = 30;
/** Each takes a read of its record. */
const MOST_SEGMENTED_BARS = 300;
const SEGMENTED_PX = 16;

/** What a time range shows at a width, aggregated so that its size does not grow with the log's. */
export function timelineRange(investigation: Investigation, query: TimelineQuery): TimelineRange {
  const { uri, start, end } = query;
  const msPerPixel = (end - start) / Math.min(20_000, Math.max(1, query.width));
  const { incidents, requests, moments } = visibleIn(investigation, query);
  const isWorse = (a: Incident, b: Incident): boolean =>
    (SEVERITY_RANK[a.severity] - SEVERITY_RANK[b.severity] || b.weight - a.weight) < 0;
  const withSegments =
    requests.filter((request) => request.duration >= SEGMENTED_PX * msPerPixel).length <= MOST_SEGMENTED_BARS;
  const barOf = (pile: Pile<Request>): TimelineBar => ({
    ...plainBar(uri, pile),
    segments:
      withSegments && pile.count === 1 && pile.item.duration >= SEGMENTED_PX * msPerPixel
        ? segmentsOf(investigation, pile.item)
        : undefined,
  });
  const requestsOf = groupBy(requests, (request) => request.source);
  const momentsOf = groupBy(moments, (moment) => moment.source);
  return {
    bands: stack(incidents, GRAIN_PX * msPerPixel, MOST_BAND_ROWS, isWorse).map(({ item, ...pile }) => ({
      ...timelineIncident(uri, item),
      ...pile,
    })),
    groups: logNames(investigation).map((name, source) => ({
      name,
      marks: marksOf(uri, momentsOf.get(source) ?? [], MARK_GRAIN_PX * msPerPixel),
      lanes: lanesOf(requestsOf.get(source) ?? [], query.laneBy).map(([name, own]): TimelineLane => {
        const piles = stack(own, GRAIN_PX * msPerPixel, MOST_ROWS, (a, b) => a.duration > b.duration);
        return { name, rows: maxBy(piles, (pile) => pile.row).row + 1, bars: piles.map(barOf) };
      }),
    })),
    breakdown: breakdownOf(uri, requests),
    requestCount: requests.length,
  };
}

function visibleIn(
  investigation: Investigation,
  { start, end, text, kinds }: TimelineQuery,
): { incidents: Incident[]; requests: Request[]; moments: Moment[] } {
  const model = timelineModel(investigation);
  const sought = text.trim().toLowerCase();
  const has = (...words: string[]): boolean => words.some((word) => word.toLowerCase().includes(sought));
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
    moments: model.moments
      .touching(start, end)
      .filter((moment) => isOfKind(moment) && (sought === '' || has(moment.words) || inTitle(moment))),
  };
}

function laneName({ caller, operation }: Request, laneBy: TimelineQuery['laneBy']): string {
  return caller[laneBy] || (operation.role === 'inner' && laneBy === 'client' ? '(apiserver itself)' : '(unknown)');
}

/** By name, so that lanes keep their order while the view pans. */
function lanesOf(requests: Request[], laneBy: TimelineQuery['laneBy']): [name: string, requests: Request[]][] {
  const lanes = [...groupBy(requests, (request) => laneName(request, laneBy))];
  const busiest =
    lanes.length <= MOST_LANES ? lanes : lanes.sort((a, b) => b[1].length - a[1].length).slice(0, MOST_LANES - 1);
  const names = new Set(busiest.map(([name]) => name));
  const rest = busiest === lanes ? [] : requests.filter((request) => !names.has(laneName(request, laneBy)));
  busiest.sort(([a], [b]) => a.localeCompare(b, 'en'));
  return rest.length > 0 ? [...busiest, [plural(lanes.length - busiest.length, 'other'), rest]] : busiest;
}

function plainBar(uri: string, { item, start, end, count, row }: Pile<Request>): TimelineBar {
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

function marksOf(uri: string, moments: Moment[], grain: number): TimelineMark[] {
  return [...groupBy(moments, (moment) => moment.type).values()].flatMap((ofType) =>
    stack(ofType, grain, 1, () => false).map(({ item, count }) => ({
      link: linkTo(uri, item),
      time: item.start,
      count,
      type: item.type,
      label: singleLine(
        truncate(item.type === 'service' ? `Service ${item.words} got its cluster IP` : item.words, 200),
      ),
    })),
  );
}

function breakdownOf(uri: string, requests: Request[]): TimelineRange['breakdown'] {
  const rows = <T extends { duration: number }>(groups: Map<string, T[]>, refOf: (item: T) => Ref): BreakdownRow[] =>
    [...groups]
      .map(([name, items]) => {
        const worst = maxBy(items, (item) => item.duration);
        return {
          name,
          count: items.length,
          total: sumBy(items, (item) => item.duration),
          worst: worst.duration,
          link: linkTo(uri, refOf(worst)),
        };
      })
      .sort((a, b) => b.total - a.total)
      .slice(0, MOST_BREAKDOWN_ROWS);
  const by = (key: 'client' | 'resource'): BreakdownRow[] =>
    rows(
      groupBy(requests, (request) => laneName(request, key)),
      (request) => request,
    );
  const calls = requests
    .filter((request) => request.calls)
    .flatMap((request) => (request.calls ?? []).map((call) => ({ ...call, request })));
  return {
    client: by('client'),
    resource: by('resource'),
    webhook: rows(
      groupBy(calls, (call) => call.webhook),
      (call) => call.request,
    ),
  };
}
