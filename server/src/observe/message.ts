import { callCauseOf } from '../catalogue/callCauses';
import { isAlwaysRoutine, type CatalogueEntry } from '../catalogue/entries';
import { errorFactsOf, type ErrorFacts } from '../catalogue/errorFacts';
import { KINDS, type IncidentKind } from '../catalogue/kinds';
import { matchRecord, matchText, reportsFailure, type EntryMatch } from '../catalogue/matcher';
import { hasTag } from '../catalogue/message';
import { isStateText } from '../catalogue/objectText';
import { gistOf, lineShapeOf } from '../catalogue/shape';
import { subjectIn } from '../catalogue/subject';
import type { Level } from '../log/head';
import type { Phrase } from '../log/phrase';
import type { LogRecord } from '../log/record';
import { sharedCopy } from '../util/sharedCopy';
import { CompactMatch, type MatchParts } from './compactMatch';
import type { MessageMatch } from './observations';
import { webhookFailure } from './webhookFailure';

const NO_VALUES: MessageMatch['values'] = {};
/** An event or an object's state has its error in its message. */
const EVENT_MESSAGE = /^"(?:Event occurred|Pod state|Node condition)".{0,800}? message="([^]*)"$/;
/** Messages that add nothing to their error. */
const EMPTY_HEADING = /^(?:Unhandled Error|Reconciler error|command failed|problem running manager|Error occurred|)$/;

/** What a message means, whenever it is logged. */
export interface Meaning {
  /** The record's entry. For a message that only wraps a known error, it is that error's entry. */
  entry: CatalogueEntry | undefined;
  /** What the diagnosis needs to know of the record. Empty for most. */
  matches: readonly MessageMatch[];
}

/** A meaning depends on nothing outside its record, so one that was read for the same phrase and level still holds. */
const meanings = new WeakMap<Phrase, { level: Level; meaning: Meaning }>();

export function meaningOf(record: LogRecord): Meaning {
  const { phrase, head } = record;
  if (!phrase || phrase.uses === 1) return readMeaning(record);
  let known = meanings.get(phrase);
  if (known?.level !== head.level) meanings.set(phrase, (known = { level: head.level, meaning: readMeaning(record) }));
  return known.meaning;
}

function readMeaning(record: LogRecord): Meaning {
  const text = matchText(record);
  const found = matchRecord(record, text);
  const [own, quoted] = [found.at(0), found.at(1)];
  const { level } = record.head;
  const meaning = (entry: CatalogueEntry | undefined, ...kept: (EntryMatch | undefined)[]): Meaning => ({
    entry,
    matches: kept.map((match) => messageMatchOf(record, match, text)),
  });

  if (level === 'fatal' && !reportsOwnEnd(own?.entry)) {
    // Whatever else a fatal record says, the process exits.
    const fault = found.find(({ entry }) => isFaultElsewhere(entry));
    return fault ? meaning(fault.entry, undefined, fault) : meaning(undefined, undefined);
  }
  if (!own) {
    const matters =
      level === 'error' || (level === 'warning' && namesFailure(text)) || (level === 'info' && reportsFailure(text));
    return matters ? meaning(undefined, undefined) : meaning(undefined);
  }
  const { entry } = own;
  // An httplog line is kept as a timing instead.
  if (!entry.kind) return entry.marker && entry.marker !== 'http-request' ? meaning(entry, own) : meaning(entry);
  if (!quoted) return meaning(entry, own);
  if (entry.kind === 'other-error' || hasTag(entry, 'wrapper')) {
    if (quoted.entry.kind) return meaning(quoted.entry, quoted);
    return meaning(isAlwaysRoutine(quoted.entry) ? quoted.entry : entry);
  }
  return namesCause(quoted.entry, entry) ? meaning(entry, own, quoted) : meaning(entry, own);
}

function reportsOwnEnd(entry: CatalogueEntry | undefined): boolean {
  return (
    entry?.kind === 'process-exit' ||
    entry?.kind === 'panic' ||
    entry?.marker === 'process-stop' ||
    hasTag(entry, 'exits')
  );
}

function isFaultElsewhere({ kind }: CatalogueEntry): boolean {
  return kind === 'etcd-error' || kind === 'webhook-failed';
}

/** Most unknown warnings are remarks. One that says that something failed may be more than that. */
function namesFailure(text: string): boolean {
  return reportsFailure(text) || callCauseOf(text) !== undefined;
}

/**
 * Whether a message is evidence of the error that it quotes as well, like a lost lease that quotes an etcd error.
 * A webhook's answer can quote any error, so what a webhook message quotes proves nothing.
 */
function namesCause(quoted: CatalogueEntry, own: CatalogueEntry): boolean {
  return own.kind !== quoted.kind && !own.kind?.startsWith('webhook-') && isFaultElsewhere(quoted);
}

/** `match` is undefined for an error that the catalogue does not know. */
export function messageMatchOf(
  record: LogRecord,
  match: EntryMatch | undefined,
  text: string,
  gist: string = match?.entry.marker ? '' : gistOf(record),
): MessageMatch {
  const entry = match?.entry;
  const kind: IncidentKind = entry?.kind ?? (record.head.level === 'fatal' ? 'process-exit' : 'other-error');
  const { keepsGist = false, readsError = false } = entry?.marker ? {} : KINDS[kind];
  const values = match ? keptValues(match.values) : NO_VALUES;
  const parts: MatchParts = {
    kind: entry?.marker ?? kind,
    entry,
    text: gist,
    keepsGist,
    lineShape: lineShapeOf(record),
    values,
    subject: readsError || values.pod || values.node ? subjectIn(text, values) : undefined,
    error: readsError ? errorOf(record, match?.values.error ?? wholeError(record, text)) : undefined,
    isState: record.head.format === 'object' && isStateText(text),
    failure: match?.entry.kind === 'webhook-failed' ? webhookFailure(match, text, record.head.site) : undefined,
  };
  return new CompactMatch(parts, record.head.site);
}

/** The groups that matched, without the error, which is kept as facts. */
function keptValues(groups: EntryMatch['values']): MessageMatch['values'] {
  let values: Record<string, string> | undefined;
  for (const key in groups) {
    const value = groups[key];
    if (value !== undefined && key !== 'error') (values ??= {})[key] = sharedCopy(value);
  }
  return values ?? NO_VALUES;
}

/** The message of an audit event's response, of an event or of an object's state. */
function wholeError(record: LogRecord, text: string): string | undefined {
  return record.head.format === 'audit' ? text : EVENT_MESSAGE.exec(text)?.[1];
}

/** `given` is the error that the entry's pattern found, if it looks for one. */
function errorOf(record: LogRecord, given: string | undefined): ErrorFacts {
  if (given !== undefined) return errorFactsOf(given);
  // Old operators write the message as a field too: `"msg"="…" "error"="…"`.
  const heading = record.field('msg') ?? record.summary;
  const isStructured = record.head.members !== undefined || heading !== record.message;
  const field = isStructured ? (record.field('err') ?? record.field('error')) : undefined;
  if (field === undefined) return errorFactsOf(heading);
  return errorFactsOf(field, EMPTY_HEADING.test(heading) ? '' : heading);
}
