import type { LogRecord } from '../log/record';
import { escapeRegExp } from '../util/strings';
import { ENTRIES } from './entries';
import type { CatalogueEntry } from './entry';

/** Patterns see no more of a message than this, which bounds their cost on any input. */
const MATCHED_CHARS = 4096;
const JSON_HEAD_KEYS = new Set(['ts', 'level', 'caller', 'msg', 'v']);

const QUOTABLE = ENTRIES.filter((entry) => entry.quotable);
const SPECIFIC_FIRST = [...ENTRIES.filter((entry) => !entry.quotable), ...QUOTABLE];
const WITH_NEEDLE = SPECIFIC_FIRST.filter((entry) => entry.infoNeedle);
const ANY_NEEDLE = new RegExp(WITH_NEEDLE.map((entry) => escapeRegExp(entry.infoNeedle ?? '')).join('|'));

export interface EntryMatch {
  entry: CatalogueEntry;
  /** The entry's named groups. */
  values: Record<string, string | undefined>;
}

/** The entries to try on one source file's records. */
export interface Candidates {
  all: CatalogueEntry[];
  info: CatalogueEntry[];
}

export function sourceFile(site: string): string {
  return site.slice(site.lastIndexOf('/') + 1, Math.max(0, site.lastIndexOf(':')));
}

export function candidatesFor(site: string): Candidates {
  const file = sourceFile(site);
  return {
    all: SPECIFIC_FIRST.filter((entry) => !file || !entry.files || entry.files.includes(file)),
    info: SPECIFIC_FIRST.filter((entry) => entry.files?.includes(file)),
  };
}

/** A record's message as patterns see it: quotes unescaped, and JSON in the form of structured text. */
export function matchText(record: LogRecord): string {
  let text = record.message;
  if (record.head.members) {
    const pairs = record.fields.filter((field) => !JSON_HEAD_KEYS.has(field.key));
    text = `"${text.trimEnd()}"${pairs.map(({ key, value, quoted }) => ` ${key}=${quoted ? `"${value}"` : value}`).join('')}`;
  }
  if (text.length > MATCHED_CHARS) text = text.slice(0, MATCHED_CHARS);
  return text.includes('\\"') ? text.replace(/\\{1,7}"/g, '"') : text;
}

/** The entry for a record. Its source file narrows the choice, which is what keeps a scan fast. */
export function findEntry(record: LogRecord, text: string, candidates: Candidates): CatalogueEntry | undefined {
  const { level, format } = record.head;
  if (level !== 'info' || format !== 'klog') return firstMatch(candidates.all, text);
  return firstMatch(candidates.info, text) ?? (ANY_NEEDLE.test(text) ? firstMatch(WITH_NEEDLE, text) : undefined);
}

/** A known error that a record with the entry `outer` quotes. */
export function findQuoted(text: string, outer: CatalogueEntry): CatalogueEntry | undefined {
  return outer.quotable || isAlwaysRoutine(outer) ? undefined : firstMatch(QUOTABLE, text);
}

export function isAlwaysRoutine(entry: CatalogueEntry): boolean {
  return entry.harm === 'none' && !entry.kind;
}

export function valuesOf(entry: CatalogueEntry, text: string): EntryMatch['values'] {
  return entry.pattern.exec(text)?.groups ?? {};
}

/** What the catalogue knows about a record: its own entry, then that of an error that it quotes. */
export function matchRecord(record: LogRecord): EntryMatch[] {
  if (record.isTrace || record.head.format === 'audit') return [];
  const text = matchText(record);
  const own = findEntry(record, text, candidatesFor(record.head.site));
  return [own, own && findQuoted(text, own)].flatMap((entry) =>
    entry ? [{ entry, values: valuesOf(entry, text) }] : [],
  );
}

function firstMatch(entries: readonly CatalogueEntry[], text: string): CatalogueEntry | undefined {
  for (const entry of entries) if (entry.pattern.test(text)) return entry;
  return undefined;
}
