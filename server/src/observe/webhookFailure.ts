import type { CatalogueEntry } from '../catalogue/entry';
import { sourceFile, valuesOf } from '../catalogue/matcher';
import { webhookCauseOf } from '../catalogue/webhookCauses';
import { StringTable } from '../util/strings';
import type { WebhookFailure } from './observations';

const SERVICE_HOST = /https:\/\/([a-z\d-]{1,63})\.([a-z\d-]{1,63})\.svc\b/;
const BUDGET_SECONDS = /[?&]timeout=(\d{1,2})s/;

const OWN_REPORTS: Record<string, WebhookFailure['failurePolicy']> = {
  'webhook-failed-open': 'Ignore',
  'webhook-failed-closed': 'Fail',
  'webhook-canceled': undefined,
};

/** Reads a record whose entry, or quoted entry, is of the kind `webhook-failed`. `text` is its match text. */
export function webhookFailure(
  entry: CatalogueEntry,
  text: string,
  site: string,
  strings: StringTable = new StringTable(),
): WebhookFailure {
  const webhook = strings.intern(valuesOf(entry, text).webhook ?? '');
  // What comes before the name is somebody else's error, with its own URL and its own talk of timeouts.
  const error = text.slice(Math.max(0, text.lastIndexOf(`webhook "${webhook}"`), text.indexOf(webhook)));
  const host = SERVICE_HOST.exec(error);
  const service = host ? { namespace: strings.intern(host[2]), name: strings.intern(host[1]) } : undefined;
  const cause = entry.id === 'webhook-canceled' ? 'canceled' : webhookCauseOf(error.replaceAll(webhook, ''));
  const call = { webhook, cause, service, budget: Number(BUDGET_SECONDS.exec(error)?.[1] ?? 0) * 1000 };
  if (entry.id in OWN_REPORTS) return { ...call, report: 'call', failurePolicy: OWN_REPORTS[entry.id] };
  // The dispatcher repeats a failure as an error only when it lets the request through.
  if (sourceFile(site) === 'dispatcher.go') return { ...call, report: 'twin', failurePolicy: 'Ignore' };
  // An admission error reaches a client only when the request was refused. Conversion has no policy.
  return { ...call, report: 'quote', failurePolicy: entry.id === 'webhook-call-failed' ? 'Fail' : undefined };
}
