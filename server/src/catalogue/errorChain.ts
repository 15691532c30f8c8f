import { closingQuote } from '../log/escapes';
import type { LogRecord } from '../log/record';
import { truncate } from '../util/wording';
import { gistOf } from './shape';

const MOST_CHARS = 4000;
const MOST_LINKS = 12;

/** Go wraps errors as `outer: inner: cause`. This takes them apart, leaving quotes and brackets whole. */
export function errorChainOf(record: LogRecord): string[] {
  if (record.isTrace) return [];
  const text = gistOf(record).slice(0, MOST_CHARS);
  const links: string[] = [];
  let start = 0;
  for (let at = 0, depth = 0; at < text.length; at++) {
    if (text[at] === '"') at = closingQuote(text, at + 1);
    else if ('({['.includes(text[at])) depth++;
    else if (')}]'.includes(text[at])) depth = Math.max(0, depth - 1);
    else if (depth === 0 && text.startsWith(': ', at) && links.length < MOST_LINKS - 1) {
      // A lone word, such as `x509`, only names the package that speaks.
      if (
        !text
          .slice(start, at)
          .replace(/^(?:\w+: )+/, '')
          .includes(' ')
      )
        continue;
      links.push(text.slice(start, at));
      start = at + 2;
    }
  }
  const chain = [...links, text.slice(start)].map((link) => truncate(link.trim(), 300)).filter(Boolean);
  return chain.length > 1 ? chain : [];
}
