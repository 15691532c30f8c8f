import type { CatalogueEntry } from '../catalogue/entry';
import { findEntry, findQuoted, isAlwaysRoutine, matchText, valuesOf, type Candidates } from '../catalogue/matcher';
import { gistOf, maskValues } from '../catalogue/shape';
import type { LogRecord } from '../log/record';
import type { StringTable } from '../util/strings';
import type { MessageMatch } from './observations';
import { webhookFailure } from './webhookFailure';

const GIST_CHARS = 120;
const NO_VALUES = {};

/** What a message means, whenever it is logged. */
export interface Meaning {
  /** The entry that says most: that of the error inside the message, where its own only wraps one. */
  entry: CatalogueEntry | undefined;
  matches: MessageMatch[];
}

export function meaningOf(record: LogRecord, candidates: Candidates, strings: StringTable): Meaning {
  const text = matchText(record);
  const own = findEntry(record, text, candidates);
  const { level } = record.head;
  const matters = own
    ? own.kind || (own.marker && own.marker !== 'http-request')
    : level === 'error' || level === 'fatal';
  if (!matters) return { entry: own, matches: [] };

  const quoted = own?.kind && !own.kind.startsWith('webhook-') ? findQuoted(text, own) : undefined;
  const wraps = quoted !== undefined && own?.kind === 'other-error' && level !== 'fatal';
  const entries = wraps ? (quoted.kind ? [quoted] : []) : quoted && namesCause(quoted, own) ? [own, quoted] : [own];
  return {
    entry: wraps && (quoted.kind || isAlwaysRoutine(quoted)) ? quoted : own,
    matches: entries.map((entry) => messageMatchOf(record, entry, text, strings)),
  };
}

/** A lost lease that quotes an etcd or webhook error is evidence of that too. One that quotes a timeout is not. */
function namesCause(quoted: CatalogueEntry, own: CatalogueEntry | undefined): boolean {
  return quoted.kind !== own?.kind && (quoted.kind === 'etcd-error' || quoted.kind === 'webhook-failed');
}

function messageMatchOf(
  record: LogRecord,
  entry: CatalogueEntry | undefined,
  text: string,
  strings: StringTable,
): MessageMatch {
  const gist = entry?.marker ? '' : gistOf(record);
  const needsGist = !entry || entry.kind === 'other-error' || entry.kind === 'panic';
  let values: Record<string, string> | undefined;
  for (const [key, value] of Object.entries(entry ? valuesOf(entry, text) : NO_VALUES)) {
    if (typeof value === 'string') (values ??= {})[key] = strings.intern(value);
  }
  return {
    entry,
    shape: strings.intern(maskValues(gist)),
    gist: needsGist ? strings.intern(gist.length > GIST_CHARS ? `${gist.slice(0, GIST_CHARS)}…` : gist) : '',
    values: values ?? NO_VALUES,
    failure: entry?.kind === 'webhook-failed' ? webhookFailure(entry, text, record.head.site, strings) : undefined,
  };
}
