import { WEBHOOK_CAUSES, type WebhookCause } from '../../catalogue/webhookCauses';
import type { WebhookFailure } from '../../observe/observations';
import { groupBy, maxBy, sumBy } from '../../util/collections';
import { bursts, burstsBy, byStart, IntervalIndex, QUIET_MS, spanOf } from '../../util/intervals';
import { formatDuration, plural } from '../../util/wording';
import { incidentFrom } from '../draft';
import type { Evidence, LogEvent } from '../evidence';
import type { Finding, Incident, Request } from '../incident';
import { secondsWaited, whoAsked } from '../phrases';
import { installRaces } from './installRace';

/** The apiserver logs a failure, its repeat and the request's trace within this of each other. */
const SAME_CALL_MS = 250;
/** A reflector writes a warning and an error for one failed list, within this of each other. */
const SAME_QUOTE_MS = 5;
/** Clients do hang up. It takes this many, or a long wait, to say anything about the webhook. */
const MANY_HANG_UPS = 3;

function failureOf(event: LogEvent): WebhookFailure {
  return event.match.failure as WebhookFailure;
}

/** One incident per webhook, cause and burst. A call that timed out brings its trace along. */
export function webhookFailed(evidence: Evidence): Incident[] {
  const byWebhook = groupBy(failuresOf(evidence), (event) => failureOf(event).webhook);
  const requestsOf = requestsByFailure(evidence, byWebhook);
  const raceOf = installRaces(evidence, byWebhook);
  return [...byWebhook.values()]
    .flatMap((events) => failureBursts(events, requestsOf))
    .map((events) => {
      const requests =
        requestsOf.size === 0 ? [] : [...new Set(events.flatMap((event) => requestsOf.get(event) ?? []))];
      return incidentOf(events, requests, raceOf(events));
    });
}

/** A client that gives up on a webhook which is answering others slowly is a part of that slowness, and no failure. */
function failuresOf({ events, callers, slowThresholdMs }: Evidence): LogEvent[] {
  const all = events('webhook-failed');
  const isCanceled = (event: LogEvent): boolean => failureOf(event).cause === 'canceled';
  if (!all.some(isCanceled)) return all;
  const answered = new IntervalIndex(
    callers.flatMap(({ start, end, calls = [] }) =>
      calls
        .filter((call) => call.completed && call.duration >= slowThresholdMs)
        .map(({ webhook }) => ({ start, end, webhook })),
    ),
  );
  const failed = new IntervalIndex(all.filter((event) => !isCanceled(event)));
  return all.filter((event) => {
    if (!isCanceled(event)) return true;
    const { webhook } = failureOf(event);
    const [from, to] = [event.start - QUIET_MS, event.end + QUIET_MS];
    return (
      !answered.touching(from, to).some((call) => call.webhook === webhook) ||
      failed.touching(from, to).some((other) => failureOf(other).webhook === webhook)
    );
  });
}

/** Where no trace tells, a call that timed out began as long before as it was allowed. */
function callStart(event: LogEvent): number {
  const { cause, budget } = failureOf(event);
  return event.start - (cause === 'timeout' ? budget : 0);
}

/** One webhook's failures, by cause and burst. A call is under way, and no quiet, while its request waits for it. */
function failureBursts(events: LogEvent[], requestsOf: Map<LogEvent, Request[]>): LogEvent[][] {
  const tookTime = (event: LogEvent): boolean =>
    failureOf(event).cause === 'timeout' || (requestsOf.size > 0 && requestsOf.has(event));
  if (!events.some(tookTime)) return burstsBy(events, (event) => failureOf(event).cause);
  const calls = events.map((event) => ({
    start: requestsOf.get(event)?.[0].start ?? callStart(event),
    end: event.end,
    event,
  }));
  const timeouts = new IntervalIndex(calls.filter(({ event }) => failureOf(event).cause === 'timeout'));
  // While a webhook hangs, some callers give up before its timeout does. That is the same fault.
  const causeOf = ({ event, start, end }: (typeof calls)[number]): string => {
    const { cause } = failureOf(event);
    return cause === 'canceled' && timeouts.touching(start - QUIET_MS, end + QUIET_MS).length > 0 ? 'timeout' : cause;
  };
  return burstsBy(calls, causeOf).map((burst) => burst.map(({ event }) => event).sort(byStart));
}

/** Ties each call that got no reply to the failure logged for it. */
function requestsByFailure(evidence: Evidence, byWebhook: Map<string, LogEvent[]>): Map<LogEvent, Request[]> {
  const found = new Map<LogEvent, Request[]>();
  const indexes = new Map<string, IntervalIndex<LogEvent>>();
  for (const request of evidence.callers) {
    for (const call of request.calls ?? []) {
      // A conversion failure names the kind that was converted; its trace names the resource definition.
      const name = byWebhook.has(call.webhook)
        ? call.webhook
        : [...byWebhook.keys()].find((key) => isKindOf(key, call.webhook));
      if (call.completed || name === undefined) continue;
      if (!indexes.has(name)) indexes.set(name, new IntervalIndex(byWebhook.get(name) ?? []));
      const failure = indexes
        .get(name)
        ?.touching(request.start, request.end + SAME_CALL_MS)
        .at(-1);
      if (!failure) continue;
      found.set(failure, [...(found.get(failure) ?? []), request]);
      evidence.failedCalls.add(call);
      if (request.culprit === 'webhook' && request.webhook === call.webhook) evidence.unexplained.delete(request);
      else if (request.culprit === 'unknown') evidence.unexplained.delete(request);
    }
  }
  return found;
}

function isKindOf(kind: string, definition: string): boolean {
  return kind.startsWith(`${definition.slice(definition.indexOf('.') + 1)}/`);
}

function quotedCalls(quotes: LogEvent[]): number {
  return sumBy(bursts(quotes, SAME_QUOTE_MS), (together) => {
    const warnings = together.filter((event) => event.level === 'warning').length;
    return Math.max(warnings, together.length - warnings);
  });
}

function incidentOf(events: LogEvent[], requests: Request[], race: Finding[]): Incident {
  const own = events.filter((event) => failureOf(event).report === 'call');
  const twins = events.filter((event) => failureOf(event).report === 'twin');
  // Repeats and quotes add evidence. They are counted only where the apiserver's own reports are missing.
  const count = Math.max(own.length, twins.length) || quotedCalls(events);
  const best = maxBy(
    own.length > 0 ? own : twins.length > 0 ? twins : events,
    (event) => (failureOf(event).cause === 'canceled' ? 0 : 2) + Number(failureOf(event).failurePolicy === 'Fail'),
  );
  const { webhook, cause, service, failurePolicy } = failureOf(best);
  const refused = failurePolicy === 'Fail' || (failurePolicy === undefined && cause !== 'canceled');
  return incidentFrom({
    kind: 'webhook-failed',
    severity: isHangUp({ cause, count, requests }) ? 'info' : refused ? 'error' : 'warning',
    title: titleOf,
    count,
    weight: count * (refused ? 5 : 0.4) + secondsWaited(requests),
    // A request may have gone on to wait for something else.
    end: requests.length > 0 ? spanOf(events).end : undefined,
    webhook,
    cause,
    failurePolicy,
    service,
    findings: requests.length === 0 ? race : [...race, timeLost(requests)],
    best,
    events,
    requests,
  });
}

function isHangUp({ cause, count, requests }: Pick<Incident, 'cause' | 'count' | 'requests'>): boolean {
  return cause === 'canceled' && count < MANY_HANG_UPS && requests.length === 0;
}

function timeLost(requests: Request[]): Finding {
  const lost = formatDuration(secondsWaited(requests) * 1000);
  return {
    code: 'time-lost',
    text: `${whoAsked(requests)} waited ${lost} in all for calls that failed.`,
    ref: requests[0],
  };
}

function titleOf(incident: Incident): string {
  const { count, webhook, cause, failurePolicy, entry } = incident;
  const name = `${entry?.id === 'conversion-webhook-failed' ? 'the conversion webhook for' : 'webhook'} ${webhook}`;
  const failed = `${plural(count, 'call')} to ${name} failed (${WEBHOOK_CAUSES[cause as WebhookCause].title})`;
  if (failurePolicy === 'Ignore') return `${failed}; the ${count === 1 ? 'request' : 'requests'} went on without it`;
  if (cause === 'canceled' && (failurePolicy === undefined || isHangUp(incident))) return failed;
  return `${failed}; the ${count === 1 ? 'request was' : 'requests were'} refused`;
}
