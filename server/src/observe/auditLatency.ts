// Where a request's time went, by the annotations of its audit event.
import type { EntryMatch } from '../catalogue/matcher';
import { fieldValue, jsonFields, type Field } from '../log/fields';
import { parseDuration } from '../log/time';
import type { Share, WebhookCall } from '../trace/attribute';
import type { Culprit } from '../trace/culprit';
import { agreedValue } from '../util/collections';
import type { HttpRequest } from './httpTiming';
import { fitsTimeout, webhookFailure } from './webhookFailure';

const MAIN_SHARE = 3 / 4;

interface AuditFacts {
  annotations: Field[];
  message: string;
  error: EntryMatch | undefined;
  status: number;
  duration: number;
}

export function auditLatency(facts: AuditFacts): Pick<HttpRequest, 'shares' | 'calls' | 'mainPart'> {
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
  // The time of serializing includes that of writing.
  const writing = time('response-write');
  const encoding = time('transform-response-object') + Math.max(0, time('serialize-response-object') - writing);
  const parts: [Culprit, number][] = [
    ['etcd', time('etcd')],
    ['apiserver', time('decode-response-object')],
    ['webhook', mutating + validating - (call?.duration ?? 0)],
    ['response', encoding + writing],
    ['queue', time('apf-queue-wait')],
    ['authentication', time('authentication')],
    ['authorization', time('authorization')],
  ];
  const shares: Share[] = parts.map(([culprit, duration]) => ({ culprit, webhook: '', duration }));
  if (call) shares.unshift({ culprit: 'webhook', webhook: call.webhook, duration: call.duration });
  return {
    shares: shares.filter((share) => share.duration > 0).sort((a, b) => b.duration - a.duration),
    calls: call && [call],
    mainPart: mainPartOf({ mutating, validating, encoding, writing }, facts.duration),
  };
}

type Part = NonNullable<HttpRequest['mainPart']>;

function mainPartOf(times: Record<Part, number>, duration: number): Part | undefined {
  return (Object.keys(times) as Part[]).find((part) => times[part] > MAIN_SHARE * duration);
}

/** The call whose timeout the response reports. */
function timedOutCall({ error, message, duration }: AuditFacts): WebhookCall | undefined {
  if (error?.entry.kind !== 'webhook-failed') return undefined;
  const { webhook, cause, budget } = webhookFailure(error, message, '');
  return cause === 'timeout' && budget > 0
    ? { webhook, duration: Math.min(budget, duration), completed: false }
    : undefined;
}

/** Each mutating webhook that is called leaves an annotation, with the fields `webhook` and `configuration`. */
export function mutatingCallsIn(annotations: Field[]): Field[][] {
  return valuesUnder(annotations, 'mutation.webhook.admission.k8s.io/').map((value) => jsonFields(value));
}

/** If only one mutating webhook was called, the phase's time is its own. */
function mutatingCall({ annotations, status }: AuditFacts, duration: number): WebhookCall | undefined {
  const webhook = agreedValue(mutatingCallsIn(annotations).map((fields) => fieldValue(fields, 'webhook')));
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
  return webhook && fitsTimeout(duration) ? { webhook, duration, completed: false } : undefined;
}

function skippedIn(annotations: Field[], phase: 'mutation' | 'validating'): string[] {
  return valuesUnder(annotations, `failed-open.${phase}.webhook.admission.k8s.io/`);
}

function valuesUnder(annotations: Field[], prefix: string): string[] {
  return annotations.filter(({ key }) => key.startsWith(prefix)).map(({ value }) => value);
}
