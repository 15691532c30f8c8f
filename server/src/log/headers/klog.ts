// klog's and glog's header: `W0312 09:15:02.123456 1 store.go:42] `, whole or cut.
import { headOf, LEVELS, type Head, type Level } from '../head';
import { timeOfDay, twoDigits } from '../time';

export const CLOCK = String.raw`\d\d:\d\d:\d\d\.\d{3,9}`;
const SITE = String.raw`[^\s\]:]{1,200}:\d{1,7}\]`;
const AFTER_CLOCK = String.raw`[ \t\xa0]{1,20}(?:\d{1,20}[ \t\xa0]{1,20})?${SITE}`;
/** A whole klog or glog header. The process id may be missing. */
export const KLOG_HEADER = String.raw`[IWEF]\d{4}(?:\d{4})? ${CLOCK}${AFTER_CLOCK}`;
/** What is left of a header in a paste: from its date, its time or its source on. */
export const CUT_HEADER = String.raw`(?:(?:\d{4} )?${CLOCK}${AFTER_CLOCK}|[\w.-]{1,80}\.go:\d{1,7}\])`;

const KLOG = new RegExp(KLOG_HEADER, 'y');
const CUT = new RegExp(CUT_HEADER, 'y');

export function readKlog(text: string): Head | undefined {
  KLOG.lastIndex = 0;
  return KLOG.test(text) ? klogHead(text, KLOG.lastIndex) : undefined;
}

export function readCutKlog(text: string): Head | undefined {
  CUT.lastIndex = 0;
  return CUT.test(text) ? cutHead(text, CUT.lastIndex) : undefined;
}

function headEndingAt(text: string, end: number, level: Level): Head {
  const head = headOf('klog', level, text.charCodeAt(end) === 32 ? end + 1 : end);
  let start = end - 1;
  for (let code; start > 0 && (code = text.charCodeAt(start - 1)) > 32 && code !== 0xa0;) start--;
  head.siteStart = start;
  head.site = text.slice(start, end - 1);
  return head;
}

function klogHead(text: string, end: number): Head {
  const head = headEndingAt(text, end, LEVELS[levelOfLetter(text.charCodeAt(0))]);
  if (text.charCodeAt(5) === 32) {
    head.date = twoDigits(text, 1) * 100 + twoDigits(text, 3);
    head.timeOfDay = timeOfDay(text, 6);
  } else {
    const midnight = Date.UTC(Number(text.slice(1, 5)), twoDigits(text, 5) - 1, twoDigits(text, 7));
    head.stamp = { wall: midnight + timeOfDay(text, 10) };
  }
  return head;
}

/** The index in `LEVELS` of the severity letter of such a line. */
function levelOfLetter(letter: number): number {
  return letter === 73 ? 1 : letter === 87 ? 2 : letter === 69 ? 3 : 4;
}

function cutHead(text: string, end: number): Head {
  const head = headEndingAt(text, end, 'unknown');
  if (head.siteStart === 0) return head;
  const dated = text[2] !== ':';
  if (dated) head.date = Number(text.slice(0, 4));
  head.timeOfDay = timeOfDay(text, dated ? 5 : 0);
  return head;
}
