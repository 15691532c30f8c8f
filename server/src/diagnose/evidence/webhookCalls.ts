// A trace shows that a webhook call got no reply, and a message says why. They are joined here.
import { KINDS } from '../../catalogue/kinds';
import type { WebhookFailure } from '../../observe/observations';
import type { WebhookCall } from '../../trace/attribute';
import { groupBy, lazy } from '../../util/collections';
import { IntervalIndex } from '../../util/intervals';
import type { LogEvent, Request } from '../incident';

/** The apiserver logs a failure, its repeat and the request's trace within this of each other. */
const SAME_CALL_MS = 250;

/** One request's wait for one webhook call. */
export interface WebhookWait {
  request: Request;
  call: WebhookCall;
  /** The message that reports the call's failure, if it failed. */
  failure: LogEvent | undefined;
}

export interface WebhookEvidence {
  /** The messages about failed calls, in time order. */
  failures: LogEvent[];
  waits: WebhookWait[];
}

/** `events` are those of the kind `webhook-failed`. */
export function joinWebhookCalls(requests: Request[], events: LogEvent[], slowThresholdMs: number): WebhookEvidence {
  const calls: Omit<WebhookWait, 'failure'>[] = [];
  for (const request of requests) request.calls?.forEach((call) => calls.push({ request, call }));
  const answers = calls.filter(({ call }) => isSlowAnswer(call, slowThresholdMs));
  const failures = withoutImpatientClients(events, answers);
  const byWebhook = groupBy(failures, (event) => failureOf(event).webhook);
  const indexes = new Map([...byWebhook].map(([name, events]) => [name, new IntervalIndex(events)]));
  const failureFor = ({ start, end }: Request, { webhook }: WebhookCall): LogEvent | undefined => {
    const index = indexes.get(webhook) ?? [...indexes].find(([name]) => isKindOf(name, webhook))?.[1];
    const during = index?.touching(start, end + SAME_CALL_MS) ?? [];
    return during.findLast((event) => !isAnnotation(event)) ?? during.at(-1);
  };
  return {
    failures,
    waits: calls.map(({ request, call }) => ({
      request,
      call,
      failure: call.completed ? undefined : failureFor(request, call),
    })),
  };
}

/** Only for events of the kind `webhook-failed`. */
export function failureOf(event: LogEvent): WebhookFailure {
  return event.match.failure as WebhookFailure;
}

export function isAnnotation(event: LogEvent): boolean {
  return failureOf(event).report === 'annotation';
}

export function isSlowAnswer(call: WebhookCall, slowThresholdMs: number): boolean {
  return call.completed && call.duration >= slowThresholdMs;
}

/** Whether most of the request's time went to this call's webhook. */
export function isCulprit({ request, call }: WebhookWait): boolean {
  return request.culprit === 'webhook' && request.webhook === call.webhook;
}

/** Whether a slow or failed call is reason enough for its request to be slow: the trace names no other culprit. */
export function explainsRequest(wait: WebhookWait): boolean {
  return isCulprit(wait) || wait.request.culprit === 'unknown';
}

/** Drops the cancelled calls to a webhook that was answering others slowly and not failing: it is slow, not down. */
function withoutImpatientClients(events: LogEvent[], slowAnswers: Omit<WebhookWait, 'failure'>[]): LogEvent[] {
  const isCanceled = (event: LogEvent): boolean => failureOf(event).cause === 'canceled';
  const answered = new IntervalIndex(
    slowAnswers.map(({ request: { start, end }, call: { webhook } }) => ({ start, end, webhook })),
  );
  const failed = lazy(() => new IntervalIndex(events.filter((event) => !isCanceled(event))));
  const { burstGapMs } = KINDS['webhook-failed'];
  return events.filter((event) => {
    if (!isCanceled(event)) return true;
    const { webhook } = failureOf(event);
    const [from, to] = [event.start - burstGapMs, event.end + burstGapMs];
    return (
      !answered.touching(from, to).some((call) => call.webhook === webhook) ||
      failed()
        .touching(from, to)
        .some((other) => failureOf(other).webhook === webhook)
    );
  });
}

/** A conversion failure names the kind, `shop.test/v1, Kind=Cart`, and its trace names the CRD, `carts.shop.test`. */
export function isKindOf(kind: string, definition: string): boolean {
  return kind.startsWith(`${definition.slice(definition.indexOf('.') + 1)}/`);
}
