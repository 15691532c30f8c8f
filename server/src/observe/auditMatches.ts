// The errors that an audit event is evidence of: the one that its client got, and the webhooks that were skipped.
import { ENTRIES } from '../catalogue/entries';
import type { IncidentKind } from '../catalogue/kinds';
import { Matcher, type EntryMatch } from '../catalogue/matcher';
import { hasTag } from '../catalogue/message';
import type { Field } from '../log/fields';
import type { LogRecord } from '../log/record';
import { firstLine } from '../util/strings';
import { messageMatchOf } from './message';
import type { MessageMatch } from './observations';

/** Patterns see no more of a message than this, which bounds their cost. */
const MATCHED_CHARS = 4096;
const EVIDENCE_OF = new Set<IncidentKind | undefined>(['etcd-error', 'webhook-failed', 'request-timeout']);

let errors: Matcher | undefined;
let skips: Matcher | undefined;

/** The fault of etcd or a webhook, or the timeout, that a response's message tells of. */
export function knownError(record: LogRecord, message: string): EntryMatch | undefined {
  // A webhook's denial takes part, so that an error which it only quotes does not win.
  errors ??= new Matcher(
    ENTRIES.filter(({ quotable }) => quotable === 'webhook' || quotable === 'etcd' || quotable === 'timeout'),
  );
  const match = errors.match(record, message.slice(0, MATCHED_CHARS)).at(0);
  return EVIDENCE_OF.has(match?.entry.kind) ? match : undefined;
}

export function auditMatches(
  record: LogRecord,
  { error, message, annotations }: { error: EntryMatch | undefined; message: string; annotations: Field[] },
): MessageMatch[] {
  const matches = error ? [messageMatchOf(record, error, message.slice(0, MATCHED_CHARS), firstLine(message))] : [];
  for (const { key, value } of annotations) {
    if (!key.startsWith('failed-open.')) continue;
    const text = `"${key}":"${value}"`;
    skips ??= new Matcher(ENTRIES.filter((entry) => hasTag(entry, 'failed-open')));
    const skip = skips.match(record, text).at(0);
    if (skip) matches.push(messageMatchOf(record, skip, text, `Webhook ${value} failed open`));
  }
  return matches;
}
