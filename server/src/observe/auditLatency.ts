// Where a request's time went, by the annotations of its audit event.
import type { EntryMatch } from '../catalogue/matcher';
import { fieldValue, jsonFields, type Field } from '../log/fields';
import { parseDuration } from '../log/time';
import type { Share, WebhookCall } from '../trace/attribute';
import type { Culprit } from '../trace/culprit';
import { agreedValue } from '../util/collections';
import type { HttpRequest } from './httpTiming';
import { webhookFailure } from './webhookFailure';

/** A webhook's timeout is whole seconds, and a call that runs into it ends within this of that time. */
const TIMEOUT_SLACK_MS = 50;

interface AuditFacts {
  annotations: Field[];
  message: string;
  error: EntryMatch | undefined;
  status: number;
  duration: number;
}

export function auditLatency(facts: AuditFacts): Pick<HttpRequest, 'shares' | 'calls'> {
  const time = (part: string): number =>
    parseDuration(fieldValue(facts.annotations, `apiserver.latency.k8s.io/${part}`) ?? '') || 0;
  // The two phases run one after the other.
  const [mutating, validating] = [time('mutating-webhook'), time('validating-webhook')];
  const call = [
    timedOutCall(facts),
    mutatingCall(facts, mutating),
    skippedCall(facts, 'mutation', mutating),
    skippedCall(facts, 'validating', validating),
  ].find((found) => found && found.duration >= facts.duration / 2);
  const parts: [Culprit, number][] = [
    ['etcd', time('etcd')],
    ['webhook', mutating + validating - (call?.duration ?? 0)],
    // The time of serializing includes that of writing.
    [
      'response',
      time('transform-response-object') + Math.max(time('serialize-response-object'), time('response-write')),
    ],
    ['queue', time('apf-queue-wait')],
    ['authentication', time('authentication')],
    ['authorization', time('authorization')],
  ];
  const shares: Share[] = parts.map(([culprit, duration]) => ({ culprit, webhook: '', duration }));
  if (call) shares.unshift({ culprit: 'webhook', webhook: call.webhook, duration: call.duration });
  return {
    shares: shares.filter((share) => share.duration > 0).sort((a, b) => b.duration - a.duration),
    calls: call && [call],
  };
}

/** The call whose timeout the response reports. */
function timedOutCall({ error, message, duration }: AuditFacts): WebhookCall | undefined {
  if (error?.entry.kind !== 'webhook-failed') return undefined;
  const { webhook, cause, budget } = webhookFailure(error, message, '');
  return cause === 'timeout' && budget > 0
    ? { webhook, duration: Math.min(budget, duration), completed: false }
    : undefined;
}

/** Each mutating webhook that is called leaves an annotation. If there is only one, the phase's time is its own. */
function mutatingCall({ annotations, status }: AuditFacts, duration: number): WebhookCall | undefined {
  const called = valuesUnder(annotations, 'mutation.webhook.admission.k8s.io/');
  const webhook = agreedValue(called.map((value) => fieldValue(jsonFields(value), 'webhook')));
  if (!webhook) return undefined;
  return { webhook, duration, completed: status < 500 && !skippedIn(annotations, 'mutation').includes(webhook) };
}

/** The one call of a phase that failed open, if the phase took as long as a timeout. */
function skippedCall(
  { annotations }: AuditFacts,
  phase: 'mutation' | 'validating',
  duration: number,
): WebhookCall | undefined {
  const webhook = agreedValue(skippedIn(annotations, phase));
  const seconds = Math.round(duration / 1000);
  const isTimeout = seconds > 0 && Math.abs(duration - seconds * 1000) <= TIMEOUT_SLACK_MS;
  return webhook && isTimeout ? { webhook, duration, completed: false } : undefined;
}

function skippedIn(annotations: Field[], phase: 'mutation' | 'validating'): string[] {
  return valuesUnder(annotations, `failed-open.${phase}.webhook.admission.k8s.io/`);
}

function valuesUnder(annotations: Field[], prefix: string): string[] {
  return annotations.filter(({ key }) => key.startsWith(prefix)).map(({ value }) => value);
}
