import type { LogRecord } from '../log/record';
import { LiteralSearch } from '../util/literalSearch';
import { ENTRIES, isAlwaysRoutine, type CatalogueEntry } from './entries';
import { requiredLiterals } from './literals';
import { QUOTABLE_SORTS } from './message';

/** Patterns see no more of a message than this, which bounds their cost on any input. */
const MATCHED_CHARS = 4096;
const JSON_HEAD_KEYS = new Set(['ts', 'level', 'caller', 'msg', 'v']);
const NO_VALUES = {};

export interface EntryMatch {
  entry: CatalogueEntry;
  /** The named groups of the entry's pattern. */
  values: Readonly<Record<string, string | undefined>>;
  /** Where the pattern matched, as offsets in `matchText`. */
  start: number;
  end: number;
}

/** Finds a record's entries. It tries only the patterns whose literals occur, so more entries add little time. */
export class Matcher {
  readonly #exclusive: CatalogueEntry[];
  readonly #search: LiteralSearch<CatalogueEntry>;

  constructor(entries: readonly CatalogueEntry[]) {
    this.#exclusive = entries.filter((entry) => entry.exclusive);
    this.#search = new LiteralSearch(
      entries.flatMap((entry) => requiredLiterals(entry.pattern).map((literal) => [literal, entry] as const)),
    );
  }

  /** The record's own entry, if it has one, and then that of a known error which it quotes. */
  match(record: LogRecord, text: string = matchText(record)): EntryMatch[] {
    const file = sourceFile(record.head.site);
    const isInfo = record.head.level === 'info' && record.head.format === 'klog';
    const applies = ({ files, ignoredAtInfo }: CatalogueEntry): boolean =>
      !(isInfo && ignoredAtInfo) && (!file || !files || files.includes(file));
    const exclusive = winner(this.#exclusive.filter(applies), text);
    if (exclusive) return [exclusive];

    const candidates = this.#search.find(text);
    const own = winner(candidates.filter(applies), text);
    if (!own) return [];
    if (own.entry.quotable || isAlwaysRoutine(own.entry)) return [own];
    const quoted = winner(
      candidates.filter((entry) => entry.quotable),
      text,
    );
    return quoted ? [own, quoted] : [own];
  }
}

let builtIn: Matcher | undefined;

/** `Matcher.match` with the whole catalogue. Traces and audit events are not messages, and have no entry. */
export function matchRecord(record: LogRecord, text?: string): EntryMatch[] {
  if (record.isTrace || record.head.format === 'audit') return [];
  return (builtIn ??= new Matcher(ENTRIES)).match(record, text);
}

/** `cacher.go` for `storage/cacher.go:42`. */
export function sourceFile(site: string): string {
  return site.slice(site.lastIndexOf('/') + 1, Math.max(0, site.lastIndexOf(':')));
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

/** Of the entries that match, drops those that another overrides, and takes the first by `byPrecedence`. */
function winner(entries: CatalogueEntry[], text: string): EntryMatch | undefined {
  const matches: EntryMatch[] = [];
  for (const entry of entries) {
    const found = entry.pattern.exec(text);
    if (found)
      matches.push({
        entry,
        values: found.groups ?? NO_VALUES,
        start: found.index,
        end: found.index + found[0].length,
      });
  }
  if (matches.length < 2) return matches.at(0);
  const overridden = matches.flatMap(({ entry }) => entry.overrides ?? []);
  return matches
    .filter(({ entry }) => !overridden.includes(entry.id))
    .sort(byPrecedence)
    .at(0);
}

/**
 * A message comes before the errors that it quotes, which go by their sort, and a specific entry comes before a general
 * one. Then the match that starts first wins, and then the longer match. The id only keeps a tie steady.
 */
function byPrecedence(a: EntryMatch, b: EntryMatch): number {
  return tier(a.entry) - tier(b.entry) || a.start - b.start || b.end - a.end || (a.entry.id < b.entry.id ? -1 : 1);
}

function tier({ quotable, general }: CatalogueEntry): number {
  return (quotable ? 2 + 2 * QUOTABLE_SORTS.indexOf(quotable) : 0) + (general ? 1 : 0);
}
