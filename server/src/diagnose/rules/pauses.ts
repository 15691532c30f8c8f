// Finds the times when an apiserver did not run at all. Its traces charge such a pause to whatever each request was
// waiting for, so the pause shows only in several requests together.
import { fitsTimeout } from '../../observe/webhookFailure';
import { CULPRITS } from '../../trace/culprit';
import { groupBy, lazy } from '../../util/collections';
import { IntervalIndex, overlap, type Interval } from '../../util/intervals';
import type { Evidence } from '../evidence/evidence';
import { waitedOnStorage } from '../evidence/requests';
import { silenceIn } from '../evidence/servers';
import { failureOf, type WebhookWait } from '../evidence/webhookCalls';
import type { Request } from '../incident';
import { clientsOf, reportedSpan } from '../phrases';

const SHORTEST_MS = 1000;
/** With only one thing waited for, a shorter pause is taken to be that thing's fault. */
const SHORTEST_UNCLEAR_MS = 2000;
/** A pause catches the requests of its last moment. Most of them began at most this long before it. */
const CAUGHT_MS = 250;
const RESUMED_MS = 500;
/** Something that was slow this close to a gap explains the waits for it in the gap too. */
const NEARBY_MS = 5000;
const MOST = 3 / 4;
/** Waits for these depend on others, and so say nothing of their own. */
const INDIRECT = new Set(['unknown', 'queue', 'cache', 'authentication']);

export interface Pause extends Interval {
  /** The requests that were under way all through it, by their end. */
  requests: Request[];
  /** What their records charge it to, as names for a sentence: `etcd`, `webhook x`. */
  waitedFor: string[];
  /** False if a stall of the one thing that they waited for would look the same. */
  isCertain: boolean;
}

/** `requests` are all of one apiserver's. */
export function pausesIn(requests: Request[], evidence: Evidence): Pause[] {
  if (!requests.some(({ duration }) => duration >= SHORTEST_MS)) return [];
  const slow = new IntervalIndex(evidence.slowRequests);
  const own = new IntervalIndex(requests.filter(({ duration }) => duration >= SHORTEST_MS));
  const unanswered = lazy(() =>
    groupBy(
      evidence.webhooks.waits.filter(({ call }) => !call.completed),
      ({ request }) => request,
    ),
  );
  const etcdTrouble = lazy(
    () => new IntervalIndex([...evidence.events('etcd-slow').map(reportedSpan), ...evidence.events('etcd-error')]),
  );
  return gapsIn(requests).flatMap((gap): Pause[] => {
    const length = gap.end - gap.start;
    const caught = own.touching(gap.start + 1, gap.end - 1).sort((a, b) => a.end - b.end);
    if (length < evidence.slowThresholdMs || !stoppedTogether(caught, gap)) return [];
    const calls = caught.flatMap((request) => unanswered().get(request) ?? []);
    if (caught.some((request) => movedOn(request, length)) || calls.some(timedOutOnTime)) return [];
    const silences = [...groupBy(caught, evidence.programOf).values()].map(([first]) =>
      silenceIn(gap, first, evidence),
    );
    if (silences.some((silence) => silence.length < 0.8 * length)) return [];

    // A block of its own may be a part of another request here.
    const direct = caught.filter(({ culprit, operation }) => !INDIRECT.has(culprit) && operation.role !== 'inner');
    const waitedFor = [...new Set(direct.map(dependencyOf))];
    const pause = { ...gap, requests: caught, waitedFor, isCertain: true };
    const sorts = new Set(direct.map((request) => (waitedOnStorage(request) ? 'etcd' : request.culprit)));
    // Two requests could be a webhook's call and the read that the webhook made to answer it.
    if (sorts.size > 1 && caught.length > 2) return [pause];

    if (calls.some((call) => timedOutLate(call, gap))) return [pause];

    const suspects = new Set(caught.map(dependencyOf));
    const wasSlowAnyway = slow
      .touching(gap.start - NEARBY_MS, gap.end + NEARBY_MS)
      .some((other) => other.duration >= length / 3 && suspects.has(dependencyOf(other)) && !caught.includes(other));
    if (wasSlowAnyway) return [];
    if (waitedFor.length > 1 && !suspects.has('etcd')) return [pause];

    const etcdComplained = etcdTrouble()
      .touching(gap.start, gap.end - CAUGHT_MS)
      .some((report) => report.start === report.end || overlap(report, gap) >= length / 2);
    const clients = clientsOf(caught).length;
    // etcd stalls far more often than an apiserver does, and for all clients at once.
    const hitMany = !suspects.has('etcd') && waitedFor.length > 0 && clients >= (caught.length >= 5 ? 2 : 3);
    const isLikely = hitMany || silences.some(({ isSudden }) => isSudden);
    return length >= SHORTEST_UNCLEAR_MS && isLikely && !etcdComplained ? [{ ...pause, isCertain: false }] : [];
  });
}

/** The long times in which at least two requests were under way, and none began or ended. */
function gapsIn(requests: Request[]): Interval[] {
  const timed = requests.filter(({ start }) => !Number.isNaN(start));
  const starts = new Float64Array(timed.map(({ start }) => start)).sort();
  const ends = new Float64Array(timed.map(({ end }) => end)).sort();
  const gaps: Interval[] = [];
  for (let begun = 0, ended = 0, last = NaN; ended < ends.length;) {
    const underWay = begun - ended;
    const isEnd = begun === starts.length || ends[ended] < starts[begun];
    const next = isEnd ? ends[ended++] : starts[begun++];
    if (underWay >= 2 && next - last >= SHORTEST_MS) gaps.push({ start: last, end: next });
    last = next;
  }
  return gaps;
}

/** While only etcd or a webhook stalls, new requests keep arriving, so their starts are spread out. */
function stoppedTogether(requests: Request[], gap: Interval): boolean {
  const length = gap.end - gap.start;
  const most = (test: (request: Request) => boolean): boolean => requests.filter(test).length >= MOST * requests.length;
  return (
    most(({ start }) => gap.start - start <= Math.min(CAUGHT_MS, length / 10)) &&
    most(({ end }) => end - gap.end <= Math.max(RESUMED_MS, length / 5))
  );
}

/** Whether a request finished one wait and began another within a gap of this length. */
function movedOn(request: Request, length: number): boolean {
  const { culprit, culpritTime, calls } = request;
  if (isAudited(request) && calls?.some(({ completed }) => !completed)) return false;
  const isPart = (duration: number): boolean => duration > length / 3 && duration < 0.9 * length;
  return (culprit !== 'unknown' && isPart(culpritTime)) || (calls?.some(({ duration }) => isPart(duration)) ?? false);
}

/** A timeout that fires on time is the webhook's own fault. */
function timedOutOnTime({ request, call, failure }: WebhookWait): boolean {
  const { duration } = isAudited(request) ? request : call;
  const budget = failure ? failureOf(failure).budget : 0;
  return budget > 0 ? Math.abs(duration - budget) <= CAUGHT_MS : fitsTimeout(duration);
}

/** Only the apiserver can be late with its own timer. */
function timedOutLate({ request, failure }: WebhookWait, gap: Interval): boolean {
  const budget = failure ? failureOf(failure).budget : 0;
  return !isAudited(request) && failure !== undefined && budget > 0 && failure.start - gap.start > budget + RESUMED_MS;
}

/** An audit event does not time a call that failed. It only gives the call's timeout. */
function isAudited({ operation }: Request): boolean {
  return operation.role === 'audit';
}

function dependencyOf(request: Request): string {
  const { culprit, webhook } = request;
  if (waitedOnStorage(request)) return 'etcd';
  if (culprit === 'webhook') return webhook ? `webhook ${webhook}` : 'a webhook';
  return `the ${CULPRITS[culprit]}`;
}
