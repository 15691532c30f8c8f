import { KLOG_HEADER } from '../headers/klog';
import { CAPNSLOG_HEADER } from '../headers/readHead';
import type { Phrase } from '../phrase';

const BOUNDARY = new RegExp(
  String.raw`[ \t](?:${KLOG_HEADER}|Trace\[\d{1,20}\]: |\{"(?:ts":\d|level":"|kind":"Event",)|${CAPNSLOG_HEADER}|http2: server: |http: TLS handshake )`,
  'g',
);
const WRITER = /^[IWEF](\d+ [\d:.]+)\s+(\d*)/;
/** No line that holds two records is shorter, and none starts its second sooner. */
const SHORTEST_RECORD = 14;

/** Where further lines start within one that has lost its line breaks. Undefined for an ordinary line. */
export function lostLineStarts(text: string, phrase: Phrase | undefined): number[] | undefined {
  if (phrase?.isOneRecord) return undefined;
  let hasBoundary = false;
  let starts: number[] | undefined;
  let start = 0;
  let counted = 0;
  let inQuotes = false;
  BOUNDARY.lastIndex = SHORTEST_RECORD;
  for (let match; (match = BOUNDARY.exec(text));) {
    const at = match.index + 1;
    if (followsHeader(text, match.index)) continue;
    hasBoundary = true;
    for (; counted < at; counted++) {
      if (text[counted] === '\\') counted++;
      else if (text[counted] === '"') inQuotes = !inQuotes;
    }
    // A record may quote another log. What it quotes is older, and from another process.
    const mayBeQuoted = inQuotes || text[at - 2] === ':';
    if (mayBeQuoted && !continuesLog(text.slice(start, start + 200), match[0].slice(1))) continue;
    (starts ??= []).push(at);
    start = counted = at;
    inQuotes = false;
  }
  // Whether a quoted header starts a record depends on the line's own time, which is no part of its phrase.
  if (phrase && !hasBoundary) phrase.isOneRecord = true;
  return starts;
}

/** Whether the text before `end` is the `file.go:42]` that closes a header, so that what follows is its message. */
function followsHeader(text: string, end: number): boolean {
  if (text.charCodeAt(end - 1) !== 93) return false;
  let at = end - 2;
  while (text.charCodeAt(at) >= 48 && text.charCodeAt(at) <= 57) at--;
  return text.startsWith('.go:', at - 3);
}

function continuesLog(current: string, next: string): boolean {
  if (next.startsWith('Trace[')) return current.includes(next);
  const [before, after] = [WRITER.exec(current), WRITER.exec(next)];
  if (!after) return false;
  return before ? after[2] === before[2] || after[1] >= before[1] : current.startsWith('Trace[');
}
