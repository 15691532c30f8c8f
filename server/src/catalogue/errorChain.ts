import { closingQuote } from '../log/escapes';

/** A quote, a bracket, or the colon that may end an error. */
const MARK = /["()[\]{}]|: /g;
/** Single words, such as `x509` or `tls: x509`, only name the package that reports the error after them. */
const PACKAGE_PREFIX = /^(?:\w+: )*[^ ]*$/;

/**
 * Go wraps errors as `outer: inner: cause`. Splits such a text into its errors, outermost first, but never inside quotes
 * or brackets. Once there are `maxParts` parts, the last part keeps the rest of the text.
 */
export function unwrapError(text: string, maxParts: number = Infinity): string[] {
  const parts: string[] = [];
  let start = 0;
  MARK.lastIndex = 0;
  for (let depth = 0; parts.length < maxParts - 1 && MARK.test(text);) {
    const end = MARK.lastIndex;
    const char = text[end - 1];
    if (char === '"') MARK.lastIndex = closingQuote(text, end) + 1;
    else if (char === '(' || char === '{' || char === '[') depth++;
    else if (char !== ' ') depth = Math.max(0, depth - 1);
    else if (depth === 0 && !PACKAGE_PREFIX.test(text.slice(start, end - 2))) {
      parts.push(text.slice(start, end - 2).trim());
      start = end;
    }
  }
  parts.push(text.slice(start).trim());
  return parts.filter((part) => part !== '');
}
