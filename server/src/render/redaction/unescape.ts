// Takes off backslash escapes, percent-encoding and HTML's entities, however often each was applied.
import { matchesOf } from './found';

export interface Unescaped {
  text: string;
  /** For each character of `text`, and for its end, the offset that it came from. */
  offsets: number[];
}

const ESCAPE = /\\{1,15}(?:(["'/nrt])|(?:u00|x)([\da-fA-F]{2}))|%(?:25){0,3}([0-7][\da-fA-F])|&(amp|quot|#34);/g;
const MEANINGS: Record<string, string | undefined> = { n: '\n', r: '\r', t: '\t', amp: '&', quot: '"', '#34': '"' };

/** Undefined for a text without escapes. */
export function unescape(escaped: string): Unescaped | undefined {
  const escapes = matchesOf(ESCAPE, escaped);
  if (escapes.length === 0) return undefined;
  const offsets: number[] = [];
  let text = '';
  let from = 0;
  for (const { 0: sequence, 1: char, 2: hex, 3: percent, 4: entity, index } of escapes) {
    const name = char ?? entity;
    text += escaped.slice(from, index);
    text += name ? (MEANINGS[name] ?? name) : String.fromCharCode(parseInt(hex ?? percent, 16));
    while (from <= index) offsets.push(from++);
    from = index + sequence.length;
  }
  text += escaped.slice(from);
  while (from <= escaped.length) offsets.push(from++);
  return { text, offsets };
}
