// A container runtime's log file: `2024-03-12T09:15:02.1234Z stderr F text`. `P` in place of `F` marks a fragment.
import { within, type Content, type Origin } from '../origin';
import { behindPrefix } from './prefix';

const AFTER_DATE = String.raw`\d\d:\d\d:\d\d[\d.]{0,10}(?:Z|[+-]\d\d:\d\d) std(?:out|err) [FP](?= |$)`;
const AT_START = new RegExp(String.raw`\d{4}-\d\d-\d\dT${AFTER_DATE}`, 'y');
const ANYWHERE = new RegExp(AFTER_DATE);
const MARKS_CHARS = ' stderr F'.length;

export function criContent(text: string, outer: Origin): Content | undefined {
  AT_START.lastIndex = 0;
  if (!AT_START.test(text)) return undefined;
  const time = text.slice(0, AT_START.lastIndex - MARKS_CHARS);
  return contentAfter(text, AT_START.lastIndex, within(outer, '', time, time));
}

/** The same behind another prefix, such as talosctl's. The marks must end by `limit`. */
export function prefixedCriContent(text: string, limit: number, outer: Origin): Content | undefined {
  const marks = ANYWHERE.exec(text.slice(0, limit));
  if (!marks) return undefined;
  const end = marks.index + marks[0].length;
  return contentAfter(text, end, behindPrefix(outer, text.slice(0, end - MARKS_CHARS)));
}

function contentAfter(text: string, marksEnd: number, origin: Origin): Content {
  return {
    start: marksEnd + 1,
    end: text.length,
    escape: undefined,
    origin,
    channel: text[marksEnd - 3] === 't' ? 'stdout' : 'stderr',
    isFragment: text[marksEnd - 1] === 'P',
  };
}
