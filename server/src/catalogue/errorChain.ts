import { closingQuote } from '../log/escapes';

/**
 * Go wraps errors as `outer: inner: cause`. Splits such a text into its errors, outermost first, but never inside quotes
 * or brackets. Once there are `maxParts` parts, the last part keeps the rest of the text.
 */
export function unwrapError(text: string, maxParts: number = Infinity): string[] {
  const parts: string[] = [];
  let start = 0;
  for (let at = 0, depth = 0; at < text.length && parts.length < maxParts - 1; at++) {
    const char = text[at];
    if (char === '"') at = closingQuote(text, at + 1);
    else if (char === '(' || char === '{' || char === '[') depth++;
    else if (char === ')' || char === '}' || char === ']') depth = Math.max(0, depth - 1);
    else if (char === ':' && depth === 0 && text[at + 1] === ' ' && !isPackagePrefix(text.slice(start, at))) {
      parts.push(text.slice(start, at));
      start = at + 2;
    }
  }
  return [...parts, text.slice(start)].map((part) => part.trim()).filter(Boolean);
}

/** Single words, such as `x509` or `tls: x509`, only name the package that reports the error after them. */
function isPackagePrefix(text: string): boolean {
  return !text.replace(/^(?:\w+: )+/, '').includes(' ');
}
