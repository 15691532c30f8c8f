// Finds the times when an apiserver did not run at all. Its traces charge such a pause to whatever each request was
// waiting for, so the pause shows only in several requests together.
import { fitsTimeout } from '../../observe/webhookFailure';
import { CULPRITS } from '../../trace/culprit';
import { groupBy } from '../../util/collections';
import { byEnd, IntervalIndex, overlap, type Interval } from '../../util/intervals';
import type { Evidence } from '../evidence/evidence';
import { waitedOnStorage } from '../evidence/requests';
import { silenceIn } from '../evidence/servers';
import { failureOf, type WebhookWait } from '../evidence/webhookCalls';
import type { LogEvent, Request } from '../incident';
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
  /** False if a stall of what they waited for would look the same. */
  isCertain: boolean;
}

/** Judges the gaps in the work of each apiserver. */
export class PauseFinder {
  readonly #evidence: Evidence;
  readonly #unanswered: Map<Request, WebhookWait[]>;
  readonly #etcdErrors: IntervalIndex<LogEvent>;
  readonly #etcdReports: IntervalIndex<Interval>;

  constructor(evidence: Evidence, etcdErrors: IntervalIndex<LogEvent>) {
    const { webhooks, events } = evidence;
    this.#evidence = evidence;
    this.#unanswered = groupBy(
      webhooks.waits.filter(({ call }) => !call.completed),
      ({ request }) => request,
    );
    this.#etcdErrors = etcdErrors;
    this.#etcdReports = new IntervalIndex(events('etcd-slow').map(reportedSpan));
  }

  /** `requests` are all of one apiserver's, and `index` has the same. */
  pausesIn(requests: Request[], index: IntervalIndex<Request>): Pause[] {
    return gapsIn(requests).flatMap((gap): Pause[] => {
      const caught = index
        .touching(gap.start + 1, gap.end - 1)
        .filter(({ duration }) => duration >= SHORTEST_MS)
        .sort(byEnd);
      const confidence = this.#judge(gap, caught);
      if (!confidence) return [];
      const waitedFor = [...new Set(caught.filter(isDirect).map(dependencyOf))];
      return [{ ...gap, requests: caught, waitedFor, isCertain: confidence === 'certain' }];
    });
  }

  /** First what rules a pause out, then its signs from the strongest to the weakest. */
  #judge(gap: Interval, caught: Request[]): 'certain' | 'likely' | undefined {
    const evidence = this.#evidence;
    const length = gap.end - gap.start;
    if (length < evidence.slowThresholdMs || !stoppedTogether(caught, gap)) return undefined;
    const calls = caught.flatMap((request) => this.#unanswered.get(request) ?? []);
    if (caught.some((request) => movedOn(request, length)) || calls.some(timedOutOnTime)) return undefined;
    const silences = [...new Set(caught.map(({ program }) => program))].map((program) =>
      silenceIn(gap, program, evidence),
    );
    if (!silences.every(({ isSilent }) => isSilent)) return undefined;

    if (calls.some((call) => timedOutLate(call, gap))) return 'certain';
    if (this.#etcdComplained(gap)) return undefined;
    const direct = caught.filter(isDirect);
    if (hasUnrelatedWaits(direct)) return 'certain';
    if (this.#wasSlowAnyway(gap, caught)) return undefined;
    if (hasUnrelatedWebhooks(direct)) return 'certain';
    const fellSilent = silences.some(({ isSudden }) => isSudden);
    return length >= SHORTEST_UNCLEAR_MS && (fellSilent || heldManyClients(direct)) ? 'likely' : undefined;
  }

  #etcdComplained(gap: Interval): boolean {
    return [this.#etcdErrors, this.#etcdReports]
      .flatMap((index): Interval[] => index.touching(gap.start, gap.end - CAUGHT_MS))
      .some((report) => report.start === report.end || overlap(report, gap) >= (gap.end - gap.start) / 2);
  }

  #wasSlowAnyway({ start, end }: Interval, caught: Request[]): boolean {
    const [suspects, own] = [new Set(caught.map(dependencyOf)), new Set(caught)];
    const least = Math.max(this.#evidence.slowThresholdMs, (end - start) / 3);
    return this.#evidence.requestIndex
      .touching(start - NEARBY_MS, end + NEARBY_MS)
      .some((other) => other.duration >= least && suspects.has(dependencyOf(other)) && !own.has(other));
  }
}

/** Whether a record names what its request waited for. An inner block may only repeat a part of another request. */
function isDirect({ culprit, operation }: Request): boolean {
  return !INDIRECT.has(culprit) && operation.role !== 'inner';
}

/** One call to a webhook is too few: the webhook may have been waiting for a read of its own from a stalled etcd. */
function hasUnrelatedWaits(requests: Request[]): boolean {
  const sorts = new Set(requests.map((request) => (waitedOnStorage(request) ? 'etcd' : request.culprit)));
  return sorts.size > 1 && requests.filter((request) => !waitedOnStorage(request)).length > 1;
}

/** Webhooks whose names differ only in their first part, such as `mutate.x` and `validate.x`, mostly share a pod. */
function hasUnrelatedWebhooks(requests: Request[]): boolean {
  const owners = new Set(requests.map(({ webhook }) => webhook.slice(webhook.indexOf('.') + 1)));
  return requests.length > 2 && owners.size > 1 && !owners.has('');
}

/** Waits for storage do not count, as etcd stalls far more often than an apiserver does, and for all clients at once. */
function heldManyClients(requests: Request[]): boolean {
  return !requests.every(waitedOnStorage) && clientsOf(requests).length >= (requests.length >= 5 ? 2 : 3);
}

/** The long times in which at least two requests were under way, and none began or ended. */
function gapsIn(requests: Request[]): Interval[] {
  const timed = requests.filter(({ start }) => !Number.isNaN(start));
  const [starts, ends] = [new Float64Array(timed.length), new Float64Array(timed.length)];
  timed.forEach(({ start, end }, n) => {
    starts[n] = start;
    ends[n] = end;
  });
  starts.sort();
  ends.sort();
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
  if (!failure || isAudited(request)) return false;
  const { budget } = failureOf(failure);
  return budget > 0 && failure.start - gap.start > budget + RESUMED_MS;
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
