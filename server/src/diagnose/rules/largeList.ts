import { KINDS } from '../../catalogue/kinds';
import { groupBy, maxBy, sumBy } from '../../util/collections';
import { burstsBy, IntervalIndex, overlap, spanOf, type Interval } from '../../util/intervals';
import { formatDuration, formatMegabytes, plural } from '../../util/wording';
import { draftOf, type Draft } from '../draft';
import type { Evidence } from '../evidence/evidence';
import { factOf, mayHaveWaitedOnStorage, waitedOnStorage } from '../evidence/requests';
import type { LogEvent, Request } from '../incident';
import { reportedSpan, secondsWaited, took, upTo, victimsFinding } from '../phrases';
import { Strength, type Rule } from './rule';

/** kubectl and client-go page by 500. */
const PAGE = 500;
/** The slowest that a size explains. Anything slower was held up by something else. */
const SLOWEST = { msPerObject: 10, bytesPerMs: 10_000 };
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
    const ranges = evidence.events('etcd-slow').filter(isLargeRange);
    const listings = listingsIn(evidence, ranges);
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

function listingsIn({ slowRequests, events }: Evidence, ranges: LogEvent[]): Listing[] {
  const candidates = slowRequests.filter(isSlowForItself);
  if (candidates.length === 0) return [];
  const rangeIndex = new IntervalIndex(ranges);
  const requests = new IntervalIndex(slowRequests.filter(({ caller }) => caller.verb !== 'LIST'));
  const reports = new IntervalIndex(
    events('etcd-slow')
      .filter((event) => !isLargeRange(event))
      .map(reportedSpan),
  );
  const lists = new IntervalIndex(candidates);
  const keyOf = ({ caller }: Request): string => `${caller.client} ${caller.resource}`;
  const storageWaits = ({ start, end }: Interval): Interval[] => [
    ...requests.touching(start, end).filter(waitedOnStorage),
    ...reports.touching(start, end),
  ];
  const wasStalled = (list: Request): boolean =>
    storageWaits(list).some((wait) => overlap(wait, list) >= list.duration / 2);

  const taken = new Set<Request | LogEvent>();
  const take = (item: Request | LogEvent): boolean => !taken.has(item) && Boolean(taken.add(item));
  return burstsBy(candidates, keyOf, burstGapMs).flatMap((burst): Listing[] => {
    const own = burst.filter((list) => !wasStalled(list));
    if (own.length === 0) return [];
    const span = spanOf(own);
    const read = rangeIndex.touching(span.start, span.end).filter((range) => isRangeOf(range, own[0]));
    const around = storageWaits({ start: span.start - NEARBY_MS, end: span.end + NEARBY_MS });
    const wasSlowAnyway =
      around.some((wait) => overlap(wait, span) < 0) ||
      reports.touching(span.start, span.end).some(({ event }) => event.match.entry?.cause === 'disk');
    const isOnlyOne = (): boolean =>
      lists.touching(span.start, span.end).every((other) => other.caller.resource === own[0].caller.resource);
    if (read.length === 0 && !own.some(hasManyObjects) && (wasSlowAnyway || !isRepeated(own) || !isOnlyOne()))
      return [];
    const isWithin = (wait: Interval): boolean =>
      !wasSlowAnyway && own.some((list) => overlap(list, wait) >= 0 && wait.end - wait.start < list.duration / 2);
    const others = requests.touching(span.start, span.end).filter(isWithin);
    return [
      {
        lists: own,
        ranges: read,
        victims: others.filter((other) => waitedOnStorage(other) || mayHaveWaitedOnStorage(other)).filter(take),
        reports: reports
          .touching(span.start, span.end)
          .filter(isWithin)
          .map(({ event }) => event)
          .filter(take),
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
  return sizeOf(event) > 0 && took(event) <= sizeOf(event) / SLOWEST.bytesPerMs;
}

/** A key is `/registry/RESOURCE/…`, or `/registry/GROUP/RESOURCE/…`. Nodes are stored under their old name. */
function resourceOf({ match }: LogEvent): string {
  const [first = '', second = ''] = (match.values.key ?? '').split('/').slice(2);
  return first === 'minions' ? 'nodes' : first.includes('.') ? second : first;
}

function isRangeOf(range: LogEvent, { caller }: Request): boolean {
  return resourceOf(range) === caller.resource;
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
    requests: [...lists, ...victims].sort((a, b) => a.end - b.end),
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
