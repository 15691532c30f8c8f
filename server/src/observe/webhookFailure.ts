import { hasTag } from '../catalogue/message';
import { sourceFile, type EntryMatch } from '../catalogue/matcher';
import { webhookCauseOf } from '../catalogue/webhookCauses';
import { sharedCopy } from '../util/sharedCopy';
import type { WebhookFailure } from './observations';

const SERVICE_HOST = /https:\/\/([a-z\d-]{1,63})\.([a-z\d-]{1,63})\.svc\b/;
const DENIAL = /rejected by webhook|denied the request/;
const BUDGET_SECONDS = /[?&]timeout=(\d{1,2})s/;

/** Reads a record whose entry, or quoted entry, is of the kind `webhook-failed`. `text` is its match text. */
export function webhookFailure({ entry, values, start }: EntryMatch, text: string, site: string): WebhookFailure {
  const webhook = sharedCopy(values.webhook ?? '');
  if (entry.cause === 'unknown') {
    return { webhook, cause: 'unknown', service: undefined, budget: 0, report: 'annotation', failurePolicy: 'Ignore' };
  }
  // Text before the name is the quoting client's own error, whose URL and timeouts must not be read as the webhook's.
  const error = text.slice(Math.max(0, text.lastIndexOf(`webhook "${webhook}"`), text.indexOf(webhook)));
  const host = SERVICE_HOST.exec(error);
  const service = host ? { namespace: sharedCopy(host[2]), name: sharedCopy(host[1]) } : undefined;
  const cause = hasTag(entry, 'call-canceled') ? 'canceled' : webhookCauseOf(error.replaceAll(webhook, ''));
  const call = { webhook, cause, service, budget: Number(BUDGET_SECONDS.exec(error)?.[1] ?? 0) * 1000 };
  if (hasTag(entry, 'failed-open')) return { ...call, report: 'call', failurePolicy: 'Ignore' };
  if (hasTag(entry, 'failed-closed')) return { ...call, report: 'call', failurePolicy: 'Fail' };
  if (hasTag(entry, 'call-canceled')) return { ...call, report: 'call', failurePolicy: undefined };
  if (hasTag(entry, 'conversion')) return { ...call, report: 'quote', failurePolicy: undefined };
  const lead = text.slice(0, start);
  // An admission error reaches a client only when the request was refused. A denial may quote such an error.
  if (sourceFile(site) !== 'dispatcher.go' || DENIAL.test(lead))
    return { ...call, report: 'quote', failurePolicy: 'Fail' };
  // The dispatcher repeats a failure that it ignores as it is. When several webhooks refuse one request, it returns the
  // first error and logs the others, wrapped as the client would have got them.
  return { ...call, report: 'twin', failurePolicy: lead.includes('Internal error occurred: ') ? 'Fail' : 'Ignore' };
}

/** A webhook's timeout is whole seconds, and a call that runs into it ends within 50 ms of that time. */
export function fitsTimeout(duration: number): boolean {
  const seconds = Math.round(duration / 1000);
  return seconds > 0 && Math.abs(duration - seconds * 1000) <= 50;
}
