// The signs that a terminal has broken a log's lines, and of where it did.
import { findAnchor, startsUsually } from '../anchor';
import { closingBracket } from '../fields';
import { readHead } from '../headers/readHead';

/** A log with a longer line is not wrapped. */
export const WIDTHS = { least: 60, most: 400 };
/** A header and a trace's tag are no longer than this. */
const HEADER_CHARS = 70;
/** How klog starts the further lines of a value, also once a terminal has turned the tab into spaces. */
const VALUE_LINE = /^(?:\t| >| {2})/;
/** How a message's first line ends, and its second starts, where the program itself broke it. */
const NATURAL_END = /[:<{}[\])"]$/;
const NATURAL_START = /^(?:goroutine |[[{$`]|[A-Z][a-z]* )/;
const OPENING_CHARS = 20;
const LONG_WORD = 25;
/** Terminals and tools count the width of other characters in different ways. */
const NOT_ASCII = /[\u0080-\uffff]/;
const USUAL_WIDTHS = [80, 100, 120, 132, 160, 200];

export interface Wrapping {
  width: number;
  /** Whether lines were broken between words, and not at the edge itself. */
  byWords: boolean;
  /** False if a space had to be guessed, or if a line that was joined may have been one of its own. */
  isCertain: boolean;
}

/** A tool that breaks between words may leave a long word whole. */
export function showsWidth(text: string): boolean {
  return !NOT_ASCII.test(text) && (text.includes(' ') || text.startsWith('{"'));
}

/**
 * A log is wrapped if most of its widest lines go on in the next, and at least two of those differ in more than their
 * words and numbers. With only one such message it takes a further sign, as that may simply have a second line.
 */
export function wrappingOf(texts: string[], width: number): Wrapping | undefined {
  const outlines = new Set<string>();
  const breaks = { atEdge: 0, betweenWords: 0, ended: 0, odd: 0, inValue: 0 };
  const loosely = { width, byWords: true, isCertain: false };
  let whole = '';
  for (let n = 0; n + 1 < texts.length; n++) {
    const [text, next] = [texts[n], texts[n + 1]];
    whole += text;
    const goesOn = !startsUsually(next, 0) && jointAfter(text, next, loosely) !== undefined && !startsLine(next, whole);
    if (!goesOn || !holdsRecord(whole, next)) {
      if (!goesOn && text.length === width) breaks.ended++;
      whole = '';
      continue;
    }
    if (text.length >= width - 1) breaks.atEdge++;
    else if (whole.startsWith('{"')) breaks.betweenWords = Infinity;
    else if (text.length >= width - LONG_WORD) breaks.betweenWords++;
    if (text.length !== width) continue;
    outlines.add(text.replace(/[\w.-]+/g, ''));
    if (whole.startsWith('{"') || (whole.split('"').length % 2 === 0 && next.includes('"'))) breaks.inValue++;
    else if (next.startsWith(' ') || (!NATURAL_END.test(text) && !NATURAL_START.test(next))) breaks.odd++;
  }
  const isSure = outlines.size > 1 || breaks.inValue > 0;
  const isLikely = breaks.odd > 1 || (breaks.odd > 0 && USUAL_WIDTHS.includes(width));
  if (!(isSure || isLikely) || breaks.ended > breaks.atEdge + breaks.betweenWords) return undefined;
  const byWords = breaks.betweenWords > breaks.atEdge / 2;
  return { width, byWords, isCertain: isSure && !byWords };
}

/** What stood between two lines, if the first was broken at the edge. */
export function jointAfter(text: string, next: string, { width, byWords }: Wrapping): '' | ' ' | undefined {
  if (Math.abs(text.length - width) <= 3 && !byWords && NOT_ASCII.test(text)) return '';
  if (byWords) {
    if (text.length > width && showsWidth(text)) return undefined;
    if (text.length + 1 + next.search(/ |$/) <= width) return undefined;
    return text.endsWith(' ') || (text.length === width && !text.trim().includes(' ')) ? '' : ' ';
  }
  // A terminal drops a space in the last column.
  return text.length === width ? '' : text.length === width - 1 ? ' ' : undefined;
}

/** Whether a record starts in `text`. Its header may go on in `next`. */
export function holdsRecord(text: string, next: string = ''): boolean {
  const anchor = text.startsWith('{"') ? 0 : findAnchor(text + next);
  return anchor >= 0 && anchor < text.length;
}

/** Whether `text` is the start of a line, and not the rest of `before`. */
export function startsLine(text: string, before: string): boolean {
  // Lines start alike, digits aside: with their whole prefix if it is short.
  const prefixLength = findAnchor(before.slice(0, WIDTHS.most));
  const opening = withoutDigits(before.slice(0, prefixLength > 0 ? prefixLength : OPENING_CHARS)).slice(0, 8);
  if (withoutDigits(text.slice(0, OPENING_CHARS)).startsWith(opening)) return true;
  if (before.startsWith('{"')) return before.endsWith('}') && closingBracket(`${before} `, 0) === before.length;
  // Within a message, a space would stand before `panic:` or `http:`.
  if (readHead(text).format === 'bare' && !text.startsWith('Trace[')) return !before.endsWith(' ');
  if (!VALUE_LINE.test(text) && findAnchor(text) < 0) return false;
  // Behind a long prefix, the header of `before` may itself be cut.
  const anchor = findAnchor(before + text);
  return anchor <= 0 || anchor >= before.length || anchor + HEADER_CHARS < before.length;
}

function withoutDigits(text: string): string {
  return text.replace(/\d+/g, '0');
}
