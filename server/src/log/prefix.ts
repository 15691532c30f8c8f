// One rule serves every line prefix: whatever stands before a record's header is a prefix, and other lines that
// start the same way, digits aside, have it too.
import { escapeRegExp } from '../util/strings';
import { terminalHeaderLength } from './headers/logfmt';
import { MAX_PREFIX_CHARS } from './limits';
import { MONTHS } from './time';

const MONTH = `(?:${MONTHS.join('|')})`;
const ISO_TIME = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[\d.]{0,10}(?:Z|[+-]\d\d:?\d\d)`;
/** Prefixes that are told by their shape alone, so that lines before the first header lose them too. */
const WELL_KNOWN = new RegExp(
  String.raw`^(?:(?:${MONTH} [ \d]\d [\d:.]{8,15}|${ISO_TIME}) \S{1,80} [^\s:]{1,80}:|${ISO_TIME}|[\w.-]{1,80} {1,40}\|)(?: |$)`,
);
const VARYING = new RegExp(
  String.raw`${MONTH} +\d+|\d{4}[-/]\d\d[-/]\d\dT?|\d\d:\d\d:\d\d[\d.,]*(?:Z|[+-]\d\d:?\d\d)?|\[[\d. ]*\]|(?<![\w.-])\d+(?![\w.])|["\ufeff]`,
  'g',
);
const MAX_TEMPLATES = 32;

/** The length of the prefix of `text` that is told by its shape alone; 0 if it has none. */
export function wellKnownPrefixLength(text: string): number {
  return WELL_KNOWN.exec(text)?.[0].length ?? 0;
}

/** The length of the prefix of `text`, whose anchor is at `anchor`. Learns new prefixes into `templates`. */
export function prefixLength(text: string, anchor: number, templates: RegExp[], inRecord: boolean): number {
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
export function writerIn(prefix: string): string {
  return prefix
    .replace(VARYING, '')
    .replace(/[\s>|:,[\]]+/g, ' ')
    .trim();
}
