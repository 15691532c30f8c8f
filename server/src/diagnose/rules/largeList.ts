import { KINDS } from '../../catalogue/kinds';
import { groupBy, maxBy, sumBy } from '../../util/collections';
import { burstsBy, byEnd, IntervalIndex, overlap, spanOf, type Interval } from '../../util/intervals';
import { formatDuration, formatMegabytes, plural } from '../../util/wording';
import { draftOf, type Draft } from '../draft';
import { factOf, mayHaveWaitedOnStorage, waitedOnStorage } from '../evidence/requests';
import type { LogEvent, Request } from '../incident';
import { reportedSpan, secondsWaited, took, upTo, victimsFinding, type Report } from '../phrases';
import { Strength, type Rule } from './rule';

/** kubectl and client-go page by 500. */
const PAGE = 500;
/** The slowest that a size explains. Anything slower was held up by something else. */
const SLOWEST = { msPerObject: 5, bytesPerMs: 10_000 };
/** Lists of unknown size must be slow again and again for this long. A stall releases its requests together. */
const REPEATED = { spanMs: 2000, apartMs: 250 };
/** Storage that was slow this close to the lists was slow without them. */
const NEARBY_MS = 2000;

const { burstGapMs } = KINDS['large-list'];

/** One client's slow lists of one resource, with what etcd logged of them and the requests that they held up. */
interface Listing {
  lists: Request[];
  ranges: LogEvent[];
  victims: Request[];
  reports: LogEvent[];
}

/** Lists that were slow for their size, while storage answered others. */
export const largeList: Rule = {
  kinds: ['large-list'],
  phase: 'named',
  detect(evidence) {
    const events = evidence.events('etcd-slow');
    const reports = new IntervalIndex(events.filter((event) => !isLargeRange(event)).map(reportedSpan));
    const ranges = events.filter((event) => isLargeRange(event) && !reports.coversHalfOf(reportedSpan(event)));
    const listings = listingsIn(evidence.slowRequests, ranges, reports);
    const joined = new Set(listings.flatMap((listing) => listing.ranges));
    const alone = ranges.filter((range) => !joined.has(range));
    const claimed = listings.flatMap(({ lists, victims, reports }) => [...lists, ...victims, ...reports]);
    return {
      claims: [{ strength: Strength.measured, items: [...claimed, ...ranges] }],
      incidents: (owned) => [
        ...listings
          .map((listing) => ({
            ...listing,
            lists: listing.lists.filter(owned),
            victims: listing.victims.filter(owned),
          }))
          .filter(({ lists }) => lists.length > 0)
          .map(listIncident),
        ...burstsBy(alone, resourceOf, burstGapMs).map((burst) => rangeIncident(burst, evidence.slowThresholdMs)),
      ],
    };
  },
};

/** `reports` are etcd's reports of anything but large ranges. */
function listingsIn(slowRequests: Request[], ranges: LogEvent[], reports: IntervalIndex<Report>): Listing[] {
  const candidates = new Set(slowRequests.filter(isSlowForItself));
  const [requests, rangeIndex] = [new IntervalIndex(slowRequests), new IntervalIndex(ranges)];
  const keyOf = ({ caller }: Request): string => `${caller.client} ${caller.resource}`;
  return burstsBy([...candidates], keyOf, burstGapMs).flatMap((burst): Listing[] => {
    const { resource } = burst[0].caller;
    // Other lists that are large themselves say nothing of storage.
    const isOther = (request: Request): boolean =>
      !candidates.has(request) || (request.caller.resource !== resource && !hasManyObjects(request));
    const reach = spanOf(burst);
    const [from, to] = [reach.start - NEARBY_MS, reach.end + NEARBY_MS];
    const [others, reported] = [requests.touching(from, to).filter(isOther), reports.touching(from, to)];
    const waits = [...others.filter(waitedOnStorage), ...reported];
    const waitIndex = new IntervalIndex<Interval>(waits);
    const lists = burst.filter((list) => !waitIndex.coversHalfOf(list));
    if (lists.length === 0) return [];

    const span = spanOf(lists);
    const read = rangeIndex
      .touching(span.start, span.end)
      .filter((range) => resourceOf(range) === resource && lists.some(({ duration }) => explains(range, duration)));
    const wasSlowAnyway =
      waits.some((wait) => overlap(wait, span) < 0) ||
      reported.some(({ event }) => event.match.entry?.cause === 'disk');
    if (read.length === 0 && !lists.some(hasManyObjects) && (wasSlowAnyway || !isRepeated(lists))) return [];

    const listIndex = new IntervalIndex(wasSlowAnyway ? [] : lists);
    const isWithin = ({ start, end }: Interval): boolean =>
      listIndex.touching(start, end).some(({ duration }) => end - start < duration / 2);
    const victims = others.filter(
      (other) => !candidates.has(other) && (waitedOnStorage(other) || mayHaveWaitedOnStorage(other)),
    );
    return [
      {
        lists,
        ranges: read,
        victims: victims.filter(isWithin),
        reports: reported.filter(isWithin).map(({ event }) => event),
      },
    ];
  });
}

/** A list whose time went to reading or sending it, and not to a queue or a webhook. */
function isSlowForItself(request: Request): boolean {
  const { caller, culprit, operation } = request;
  if (caller.verb !== 'LIST' || operation.role === 'client' || factOf(request, 'limit') === 'set') return false;
  return (
    waitedOnStorage(request) || mayHaveWaitedOnStorage(request) || culprit === 'response' || culprit === 'apiserver'
  );
}

function listedBy(request: Request): number {
  return factOf(request, 'listed') ?? 0;
}

function hasManyObjects(list: Request): boolean {
  return listedBy(list) > PAGE && list.duration <= listedBy(list) * SLOWEST.msPerObject;
}

function isRepeated(lists: Request[]): boolean {
  const reads = lists.filter((list) => waitedOnStorage(list) && factOf(list, 'limit') === 'missing');
  const { start, end } = spanOf(reads);
  return end - start >= REPEATED.spanMs && reads.some((list) => end - list.end > REPEATED.apartMs);
}

function sizeOf({ match }: LogEvent): number {
  return Number(match.values.size ?? 0);
}

function isLargeRange(event: LogEvent): boolean {
  return sizeOf(event) > 0 && explains(event, took(event));
}

function explains(range: LogEvent, duration: number): boolean {
  return duration <= sizeOf(range) / SLOWEST.bytesPerMs;
}

/** A key is `/registry/RESOURCE/…`, or `/registry/GROUP/RESOURCE/…`. Nodes are stored under their old name. */
function resourceOf({ match }: LogEvent): string {
  const [first = '', second = ''] = (match.values.key ?? '').split('/').slice(2);
  return first === 'minions' ? 'nodes' : first.includes('.') ? second : first;
}

/** `1,202 objects, 145 MB`, as far as the logs give those. */
function amountOf(lists: Request[], ranges: LogEvent[]): string {
  const counts = [...lists.map(listedBy), ...ranges.map(({ match }) => Number(match.values.count))];
  const count = maxBy(counts, (each) => each);
  const size = ranges.length > 0 && formatMegabytes(sizeOf(maxBy(ranges, sizeOf)));
  return [count > 0 && plural(count, 'object'), size].filter(Boolean).join(', ');
}

function lackOf(list: Request): string {
  const limit = factOf(list, 'limit');
  if (limit === 'ignored') return ' with resourceVersion=0, which ignores its limit';
  if (limit === undefined) return '';
  const hasSelector = factOf(list, 'hasSelector');
  if (hasSelector === undefined) return ' without a limit';
  return hasSelector ? ' with a selector but no limit' : ' without a limit or a selector';
}

function listIncident({ lists, ranges, victims, reports }: Listing): Draft {
  const best = maxBy(lists, ({ duration }) => duration);
  const { client, resource } = best.caller;
  const amount = amountOf(lists, ranges);
  const isSized = ranges.length > 0 || lists.some(hasManyObjects);
  const times = lists.length > 1 ? ` ${plural(lists.length, 'time')}` : '';
  return draftOf({
    kind: 'large-list',
    subject: client ? { type: 'client', name: client } : undefined,
    severity: 'warning',
    title: `${client || 'A client'} listed ${resource}${times}${lackOf(best)}: ${isSized ? `${amount}, in` : 'it took'} ${upTo(best.duration, lists.length)}`,
    why: isSized
      ? `The list, and not an etcd stall: its size (${amount}) explains the time, and no other request waited for storage for even half as long.`
      : "Likely the list, and not an etcd stall: it was slow again and again, while no other request waited for storage for even half as long. etcd's log would give its size.",
    count: lists.length,
    weight: secondsWaited(lists) + secondsWaited(victims),
    confidence: isSized ? 'certain' : 'likely',
    values: { address: factOf(best, 'address') },
    findings: victimsFinding(victims),
    best,
    requests: [...lists, ...victims].sort(byEnd),
    events: [...ranges, ...reports],
  });
}

/** Only etcd's log shows these. */
function rangeIncident(ranges: LogEvent[], slowThresholdMs: number): Draft {
  const best = maxBy(ranges, took);
  // etcd reports one read in two messages.
  const reads = maxBy([...groupBy(ranges, ({ match }) => match.entry).values()], ({ length }) => length);
  return draftOf({
    kind: 'large-list',
    severity: took(best) >= slowThresholdMs ? 'warning' : 'info',
    title: `etcd read ${resourceOf(best)} (${amountOf([], ranges)}) for ${plural(reads.length, 'list')}, the longest in ${formatDuration(took(best))}`,
    why: "The list, and not an etcd stall: its size explains the time. The apiserver's traces or audit log would name the client.",
    count: reads.length,
    weight: sumBy(reads, took) / 1000,
    best,
    events: ranges,
  });
}
