import type { LogRecord } from '../log/record';
import type { LiteralSearch } from '../util/literalSearch';
import { ENTRIES, isAlwaysRoutine, type CatalogueEntry } from './entries';
import { searchByPattern } from './literals';
import { QUOTABLE_SORTS } from './message';
import { isStateText, objectText } from './objectText';

/** Patterns see no more of a message than this, which bounds their cost on any input. */
const MATCHED_CHARS = 4096;
/** Of a longer message, this much is taken from its end, where Go puts the cause. */
const MATCHED_END_CHARS = 1024;
/** JSON gives an object's name as an object, where text has `namespace/name`. */
const OBJECT_NAME = /\{"name": ?"([^"]*)"(?:, ?"namespace": ?"([^"]*)")?\}/g;
/** Quicker than `includes`, which stops at every quote. */
const QUOTED_MSG_KEY = /"msg"=/;
const JSON_HEAD_KEYS = new Set(['ts', 'time', 'stacktrace', 'level', 'caller', 'msg', 'v']);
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
    this.#search = searchByPattern(entries, ({ pattern }) => pattern);
  }

  /** The record's own entry, if it has one, and then that of a known error which it quotes. */
  match(record: LogRecord, text: string = matchText(record)): EntryMatch[] {
    const { site } = record.head;
    const exclusive = winner(matchesOf(this.#exclusive, text).filter(({ entry }) => mayWrite(site, entry)));
    if (exclusive) return [exclusive];

    const candidates = this.#search.find(text);
    if (candidates.length === 0) return [];
    const matches = matchesOf(
      candidates.filter((entry) => entry.quotable || mayWrite(site, entry)),
      text,
    );
    const own = winner(
      matches.filter((match) => mayWrite(site, match.entry) && (!isInfo(record) || countsAtInfo(match, text))),
    );
    if (!own) return [];
    if (own.entry.quotable || isAlwaysRoutine(own.entry)) return [own];
    const quoted = winner(matches.filter(({ entry }) => entry.quotable));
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
  let text = record.head.format === 'object' ? objectText(record.text) : record.message;
  if (record.head.members) {
    const pairs = record.fields.filter((field) => !JSON_HEAD_KEYS.has(field.key));
    text = `"${text.trimEnd()}"${pairs.map(({ key, value, quoted }) => ` ${key}=${quoted ? `"${value}"` : withPlainNames(value)}`).join('')}`;
  }
  // Old operators quote their keys, and write the message as the pair `"msg"="…"`.
  else if (QUOTED_MSG_KEY.test(text))
    text = text.replace(/^.{0,200}?"msg"=/, '').replace(/ "([\w -]{1,40})"=/g, ' $1=');
  if (text.length > MATCHED_CHARS)
    text = `${text.slice(0, MATCHED_CHARS - MATCHED_END_CHARS - 1)}…${text.slice(-MATCHED_END_CHARS)}`;
  // Text that was copied from a web page has no-break spaces.
  if (text.includes('\u00a0')) text = text.replaceAll('\u00a0', ' ');
  return text.includes('\\"') ? text.replace(/\\{1,7}"/g, '"') : text;
}

function withPlainNames(json: string): string {
  return json.replace(
    OBJECT_NAME,
    (_, name: string, namespace?: string) => `"${namespace ? `${namespace}/` : ''}${name}"`,
  );
}

/** Audit events and Kubernetes' JSON name no level, so their warnings cannot be told from Info. */
function isInfo(record: LogRecord): boolean {
  const { level, format } = record.head;
  return level === 'info' && format !== 'audit' && (format !== 'json' || record.field('level') !== undefined);
}

/** Whether a message is about a failure, rather than one that only mentions an error. */
export function reportsFailure(text: string): boolean {
  return (
    /^"?(?:fail|error|unable|warning: watch|could ?n|can ?not|can't)|" err(?:or)?=["<]| type="?Warning\b/i.test(text) ||
    isStateText(text)
  );
}

function mayWrite(site: string, { files }: CatalogueEntry): boolean {
  if (!files) return true;
  const file = sourceFile(site);
  return !file || files.includes(file);
}

function countsAtInfo({ entry: { kind, atInfo }, start }: EntryMatch, text: string): boolean {
  return atInfo ? atInfo === 'always' : !kind || start <= 1 || reportsFailure(text);
}

function matchesOf(entries: CatalogueEntry[], text: string): EntryMatch[] {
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
  return matches;
}

/** Drops the matches that another overrides, and takes the first by `byPrecedence`. */
function winner(matches: EntryMatch[]): EntryMatch | undefined {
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
