// One rule serves every line prefix: whatever stands before a record's header is a prefix, and other lines that
// start the same way, digits aside, have it too.
import { escapeRegExp } from '../../util/strings';
import { startsUsually, wellKnownPrefixLength } from '../anchor';
import { terminalHeaderLength } from '../headers/logfmt';
import { MAX_PREFIX_CHARS } from '../limits';
import { within, type Origin } from '../origin';
import { findStamp, MONTHS } from '../time';

const MONTH = `(?:${MONTHS.join('|')})`;
const VARYING = new RegExp(
  String.raw`${MONTH} +\d+|\d{4}[-/]\d\d[-/]\d\dT?|\d\d:\d\d:\d\d[\d.,]*(?:Z|[+-]\d\d:?\d\d)?|\[[\d. ]*\]|(?<![\w.-])\d+(?![\w.])|["\ufeff]`,
  'g',
);
const MAX_TEMPLATES = 32;
const CLOCK = /\d\d:\d\d:\d\d/;

/** What has been learnt about a log's prefixes. */
export interface Prefixes {
  templates: RegExp[];
  /** The writer of the last prefix that had to be searched for. */
  lastWriter: string | undefined;
  /** The prefix of a writer that wrote twice in a row. Only what is no part of the writer's name may differ. */
  last: { pattern: RegExp; writer: string; time: PrefixTime } | undefined;
}

type PrefixTime = 'dated' | 'clock' | 'none';

export function noPrefixes(): Prefixes {
  return { templates: [], lastWriter: undefined, last: undefined };
}

export function behindPrefix(outer: Origin, prefix: string): Origin {
  return originBehind(outer, prefix, writerIn(prefix), timeIn(prefix));
}

/** For a line that has the same prefix as those before it, and then a klog header or a trace's tag. */
export function behindLastPrefix(
  text: string,
  outer: Origin,
  { last }: Prefixes,
): { length: number; origin: Origin } | undefined {
  if (!last) return undefined;
  last.pattern.lastIndex = 0;
  if (!last.pattern.test(text)) return undefined;
  const length = last.pattern.lastIndex;
  if (!startsUsually(text, length)) return undefined;
  return { length, origin: originBehind(outer, text.slice(0, length), last.writer, last.time) };
}

/** The prefix of `text`, whose anchor is at `anchor`. */
export function learnPrefix(text: string, anchor: number, prefixes: Prefixes, inRecord: boolean): string {
  const prefix = text.slice(0, prefixLength(text, anchor, prefixes.templates, inRecord));
  if (prefix.length !== anchor || anchor === 0 || !startsUsually(text, anchor)) return prefix;
  const writer = writerIn(prefix);
  if (writer === prefixes.lastWriter && writer !== prefixes.last?.writer)
    prefixes.last = { pattern: patternOf(prefix), writer, time: timeIn(prefix) };
  prefixes.lastWriter = writer;
  return prefix;
}

function originBehind(outer: Origin, prefix: string, writer: string, time: PrefixTime): Origin {
  const isBestTime = time === 'dated' || (time === 'clock' && outer.time === undefined);
  return within(outer, writer, prefix, isBestTime ? prefix : undefined);
}

function timeIn(prefix: string): PrefixTime {
  return !CLOCK.test(prefix) ? 'none' : findStamp(prefix) ? 'dated' : 'clock';
}

function patternOf(prefix: string): RegExp {
  const parts = prefix.split(new RegExp(`(${VARYING.source})`)).map(escapeRegExp);
  // Every second part is one that varies.
  const anyValue = (part: string): string =>
    part.replace(/\d+/g, '\\d+').replace(new RegExp(`${MONTH} +`), `${MONTH} +`);
  return new RegExp(parts.map((part, n) => (n % 2 === 1 ? anyValue(part) : part)).join(''), 'y');
}

/** Learns new prefixes into `templates`. */
function prefixLength(text: string, anchor: number, templates: RegExp[], inRecord: boolean): number {
  // A logrus header that has stood before another header is a prefix on this line too.
  const mayBePrefix = anchor >= 0 && terminalHeaderLength(text, anchor) > 0;
  if (anchor === 0 && !mayBePrefix) return 0;
  const start = text.slice(0, MAX_PREFIX_CHARS);
  let known = 0;
  for (const template of templates) {
    const length = template.exec(start)?.[0].length ?? 0;
    if (length === anchor && !mayBePrefix) return anchor;
    known = Math.max(known, length);
  }
  if (mayBePrefix && known >= anchor) return known;
  known ||= wellKnownPrefixLength(start);
  if (anchor < 0) return known;
  // A multi-line value may quote another log; its lines start with a tab.
  if (inRecord && anchor > known && text[known] === '\t') return known;
  templates.unshift(templateOf(text.slice(0, anchor)));
  templates.length = Math.min(templates.length, MAX_TEMPLATES);
  return anchor;
}

function templateOf(prefix: string): RegExp {
  const body = escapeRegExp(prefix.replace(/ $/, ''))
    .replace(/\d+/g, '\\d+')
    .replace(/ +(?=[^ ])/g, ' +')
    .replace(/^(?: \+|(?=\\d))/, ' *')
    .replace(new RegExp(`\\b${MONTH}\\b`, 'g'), '[A-Z][a-z]{2}');
  return new RegExp(`^${body}${prefix.endsWith(' ') ? '(?: |$)' : ''}`);
}

/** What a prefix says about who wrote the line: the prefix without its times, process ids and line numbers. */
function writerIn(prefix: string): string {
  return prefix
    .replace(VARYING, '')
    .replace(/[\s>|:,[\]]+/g, ' ')
    .trim();
}
