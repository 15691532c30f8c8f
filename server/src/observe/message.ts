import { isAlwaysRoutine, type CatalogueEntry } from '../catalogue/entries';
import { KINDS } from '../catalogue/kinds';
import { matchRecord, matchText, type EntryMatch } from '../catalogue/matcher';
import { gistOf, maskValues } from '../catalogue/shape';
import type { LogRecord } from '../log/record';
import type { StringTable } from '../util/strings';
import type { MessageMatch } from './observations';
import { webhookFailure } from './webhookFailure';

const GIST_CHARS = 120;
const NO_VALUES = {};

/** What a message means, whenever it is logged. */
export interface Meaning {
  /** The record's entry. For a message that only wraps a known error, it is that error's entry. */
  entry: CatalogueEntry | undefined;
  /** What the diagnosis needs to know of the record. Empty for most. */
  matches: MessageMatch[];
}

export function meaningOf(record: LogRecord, strings: StringTable): Meaning {
  const text = matchText(record);
  const found = matchRecord(record, text);
  const [own, quoted] = [found.at(0), found.at(1)];
  const { level } = record.head;
  const meaning = (entry: CatalogueEntry | undefined, ...kept: (EntryMatch | undefined)[]): Meaning => ({
    entry,
    matches: kept.map((match) => messageMatchOf(record, match, text, strings)),
  });

  if (!own) return level === 'error' || level === 'fatal' ? meaning(undefined, undefined) : meaning(undefined);
  const { entry } = own;
  // An httplog line is kept as a timing instead.
  if (!entry.kind) return entry.marker && entry.marker !== 'http-request' ? meaning(entry, own) : meaning(entry);
  if (!quoted) return meaning(entry, own);
  if (entry.kind === 'other-error' && level !== 'fatal') {
    // The message only wraps the error that it quotes.
    if (quoted.entry.kind) return meaning(quoted.entry, quoted);
    return meaning(isAlwaysRoutine(quoted.entry) ? quoted.entry : entry);
  }
  return namesCause(quoted.entry, entry) ? meaning(entry, own, quoted) : meaning(entry, own);
}

/**
 * Whether a message is evidence of the error that it quotes as well, like a lost lease that quotes an etcd error.
 * A webhook's answer can quote any error, so what a webhook message quotes proves nothing.
 */
function namesCause(quoted: CatalogueEntry, own: CatalogueEntry): boolean {
  if (own.kind === quoted.kind || own.kind?.startsWith('webhook-')) return false;
  return quoted.kind === 'etcd-error' || quoted.kind === 'webhook-failed';
}

/** `match` is undefined for an error that the catalogue does not know. */
function messageMatchOf(
  record: LogRecord,
  match: EntryMatch | undefined,
  text: string,
  strings: StringTable,
): MessageMatch {
  const entry = match?.entry;
  const gist = entry?.marker ? '' : gistOf(record);
  const { keepsGist } = KINDS[entry?.kind ?? 'other-error'];
  let values: Record<string, string> | undefined;
  for (const [key, value] of Object.entries(match?.values ?? NO_VALUES)) {
    if (typeof value === 'string') (values ??= {})[key] = strings.intern(value);
  }
  return {
    entry,
    shape: strings.intern(maskValues(gist)),
    gist: keepsGist ? strings.intern(gist.length > GIST_CHARS ? `${gist.slice(0, GIST_CHARS)}…` : gist) : '',
    values: values ?? NO_VALUES,
    failure:
      match?.entry.kind === 'webhook-failed' ? webhookFailure(match, text, record.head.site, strings) : undefined,
  };
}
