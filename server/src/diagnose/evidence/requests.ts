// One request may leave several records: up to 1.25 a block for each span, and at any time an httplog line and an
// audit event. They are joined here, so that it is counted once and blamed on the most direct evidence.
import type { Program } from '../../catalogue/kind';
import type { Operation, RequestFacts, Timing } from '../../observe/observations';
import type { Culprit } from '../../trace/culprit';
import { groupBy, maxBy, sumBy } from '../../util/collections';
import { byEnd } from '../../util/intervals';
import { firstIndex, sorted } from '../../util/search';
import { before } from '../../util/strings';
import { inFileOrder, type Request } from '../incident';
import type { AlignedLogs } from './alignedLogs';

/** Clocks in trace headers are cut to the millisecond. */
const SLACK_MS = 3;
/** An httplog line also counts the filters before the handler. */
const HTTP_SLACK_MS = 100;
/** Bounds the search where thousands of requests end at once. */
const MOST_CANDIDATES = 300;
/** When two records of a request name different culprits, the higher one here is believed. The rest count as 0. */
const DIRECTNESS: Partial<Record<Culprit, number>> = { webhook: 3, etcd: 2, unknown: -1 };

const JOIN_ORDER = ['inner', 'audit', 'httplog'];

/** Which blocks can run inside which, by their names. */
const PARTS: [inner: RegExp, outer: RegExp][] = [
  [/^Call (?:mutating|validating)/, /^(?:Create|Update|Patch|Delete|GuaranteedUpdate)(?! etcd3$)|^GuaranteedUpdate/],
  [/^GuaranteedUpdate/, /^(?:Update|Patch|Delete|Create$)/],
  [/^Create etcd3/, /^(?:Create|Update|Patch)$/],
  [/List|^cacher/, /^(?:List|Delete)$|^cacher/],
  [/^(?:Call conversion|Serialize|Transform)/, /^(?!Call )/],
];

/** The requests of one run. `programs` are by log, and then by writer. */
export function joinRequests(
  { logs, clocks, duplicates }: AlignedLogs,
  programs: Program[][],
  run: readonly number[],
): Request[] {
  const all: Request[] = [];
  run.forEach((source) => {
    const log = logs[source];
    for (let row = 0; row < log.timings.count; row++) {
      const timing = log.timings.at(row);
      if (duplicates.has(source, timing.record)) continue;
      const program = programs[source][log.index.writer.get(timing.record)];
      all.push(requestOf(source, program, timing, clocks[source](log.time(timing.record))));
    }
  });
  // Interleaved writers' records are observed a little out of order, which must not decide a tie.
  sorted(all, (a, b) => byEnd(a, b) || inFileOrder(a, b));
  const parts = all.filter(
    ({ operation }) => operation.role !== 'handler' && operation.role !== 'client' && !isOwnLease(operation),
  );
  if (parts.length === 0) return all;

  const wantedKeys = new Set([0, ...parts.map((part) => part.auditKey)]);
  const byAuditKey = groupBy(
    all.filter((request) => wantedKeys.has(request.auditKey)),
    (request) => request.auditKey,
  );
  const longest = maxBy(all, (request) => request.duration).duration;
  const joined = new Set<Request>();
  // Innermost first, so that a webhook's block joins the storage block before that joins its request.
  for (const part of parts.sort((a, b) => rank(a) - rank(b) || a.duration - b.duration)) {
    const among = (requests: Request[] | undefined): Request | undefined =>
      requests &&
      wholeOf(
        part,
        around(part, requests, longest).filter((other) => other !== part && !joined.has(other)),
      );
    const { auditKey } = part;
    const whole = auditKey === 0 ? among(all) : (among(byAuditKey.get(auditKey)) ?? among(byAuditKey.get(0)));
    if (!whole) continue;
    absorb(whole, part);
    joined.add(part);
  }
  return all.filter((request) => !joined.has(request));
}

/** A fact about a request, from whichever of its records shows it. */
export function factOf<Key extends keyof RequestFacts>({ operation, others }: Request, key: Key): RequestFacts[Key] {
  return operation[key] ?? others?.find((other) => other.operation[key] !== undefined)?.operation[key];
}

export function waitedOnStorage({ culprit }: Request): boolean {
  return culprit === 'etcd' || culprit === 'read';
}

/** Whether a request's time went to the apiserver's own work, or to nothing that its records name. */
export function blamesNoOther({ culprit }: Request): boolean {
  return culprit === 'unknown' || culprit === 'apiserver' || culprit === 'response' || culprit === 'cache';
}

/** A request that failed to authenticate never reached storage. */
export function mayHaveWaitedOnStorage({ culprit, operation, status }: Request): boolean {
  return (culprit === 'unknown' || culprit === 'cache') && operation.role !== 'client' && status !== 401;
}

/** The requests that were under way when a part ended, and so may contain it. `requests` are in order of their end. */
function around({ end }: Request, requests: Request[], longest: number): Request[] {
  const at = firstIndex(requests.length, (n) => requests[n].end >= end);
  let first = at;
  while (first > 0 && at - first < MOST_CANDIDATES && requests[first - 1].end >= end - HTTP_SLACK_MS) first--;
  const near: Request[] = [];
  for (let n = first; n < requests.length && n < at + MOST_CANDIDATES; n++) {
    if (requests[n].end > end + longest + SLACK_MS) break;
    if (requests[n].start <= end + SLACK_MS) near.push(requests[n]);
  }
  return near;
}

/** The apiserver renews its own endpoint lease outside any request. */
function isOwnLease({ role, caller }: Operation): boolean {
  return role === 'inner' && caller.object.includes('/masterleases/');
}

function requestOf(source: number, program: Program, timing: Timing, time: number): Request {
  const { record, duration, culprit, culpritTime, webhook, calls, operation, status, auditKey } = timing;
  const start = time - timing.lead;
  const end = start + duration;
  return {
    source,
    record,
    start,
    end,
    duration,
    program,
    culprit,
    culpritTime,
    webhook,
    calls,
    caller: operation.caller,
    status,
    operation,
    // As a signed number it needs no memory of its own.
    auditKey: auditKey | 0,
    others: undefined,
  };
}

function rank({ operation }: Request): number {
  return JOIN_ORDER.indexOf(operation.role);
}

/** The request that `part` belongs to: of those that fit, the nearest in time. */
function wholeOf(part: Request, nearby: Request[]): Request | undefined {
  const { auditKey } = part;
  const { role } = part.operation;
  let best: Request | undefined;
  let bestDistance = Infinity;
  for (const other of nearby) {
    const hasIds = auditKey !== 0 && other.auditKey !== 0;
    const fits = hasIds
      ? auditKey === other.auditKey && (role !== 'inner' || (other.duration >= part.duration && isTrace(other)))
      : role === 'inner'
        ? part.program === other.program && contains(other, part)
        : isTrace(other) &&
          other.caller.object === part.caller.object &&
          Math.abs(other.start - part.start) < HTTP_SLACK_MS;
    const distance = Math.abs(other.start - part.start) + Math.abs(other.end - part.end);
    if (fits && distance < bestDistance) [best, bestDistance] = [other, distance];
  }
  return best;
}

function isTrace({ operation }: Request): boolean {
  return operation.role === 'handler' || operation.role === 'inner';
}

/** For blocks without audit ids: `outer` must be able to run `inner`, span its time, and have no such part at that time. */
function contains(outer: Request, inner: Request): boolean {
  const { name } = inner.operation;
  // A conversion call is a block of its own in every release.
  const isConversion = name.startsWith('Call conversion');
  if (!isTrace(outer) || (isConversion ? !mayConvert(outer, inner) : outer.operation.nests || inner.operation.nests))
    return false;
  if (outer.start > inner.start + SLACK_MS || outer.end < inner.end - SLACK_MS) return false;
  const isTaken = outer.others?.some((taken) => {
    return (
      taken.operation.name === name &&
      taken.webhook === inner.webhook &&
      taken.end > inner.start &&
      inner.end > taken.start
    );
  });
  return !isTaken && Boolean(PARTS.find(([part]) => part.test(name))?.[1].test(outer.operation.name));
}

/** A conversion call is named after its CRD, such as `carts.shop.test`, so the request must be for `carts`. */
function mayConvert({ caller: { object } }: Request, { calls }: Request): boolean {
  return object === '' || object.includes(`/${before(calls?.[0].webhook ?? '', '.')}`);
}

function absorb(whole: Request, part: Request): void {
  whole.others = [...(whole.others ?? []), part, ...(part.others ?? [])];
  // An audit event tells of the same calls as the trace.
  const added = part.calls?.filter(
    (call) => isTrace(part) || !whole.calls?.some(({ webhook }) => webhook === call.webhook),
  );
  if (added) whole.calls = [...(whole.calls ?? []), ...added];
  whole.status ||= part.status;
  if (part.caller.user || (part.caller.client && !whole.caller.client)) {
    whole.caller = whole.caller.client ? { ...whole.caller, user: part.caller.user } : part.caller;
  }
  if (!isTrace(part) && part.duration > whole.duration + HTTP_SLACK_MS) {
    // It spent time before its handler, such as in a queue.
    [whole.start, whole.duration] = [whole.end - part.duration, part.duration];
    if (whole.culpritTime < whole.duration / 2) whole.culprit = 'unknown';
  }
  const isMoreDirect = (DIRECTNESS[part.culprit] ?? 0) > (DIRECTNESS[whole.culprit] ?? 0);
  if (!isMoreDirect) return;
  // A list calls its conversion webhook once for each object, and a write that is retried calls admission again.
  const calls = part.webhook ? whole.calls?.filter((call) => call.webhook === part.webhook) : undefined;
  const time = Math.min(
    whole.duration,
    Math.max(
      part.culpritTime,
      sumBy(calls ?? [], (call) => call.duration),
    ),
  );
  if (time >= whole.duration / 2) {
    [whole.culprit, whole.culpritTime, whole.webhook] = [part.culprit, time, part.webhook];
  }
}
