// klog's and glog's header: `W0312 09:15:02.123456 1 store.go:42] `, whole or cut.
import { headOf, type Head, type Level } from '../head';
import { timeOfDay, twoDigits } from '../time';

export const CLOCK = String.raw`\d\d:\d\d:\d\d\.\d{3,9}`;
const SITE = String.raw`[^\s\]:]{1,200}:\d{1,7}\]`;
const BEFORE_CLOCK = String.raw`[IWEF]\d{4}(?:\d{4})? `;
const BEFORE_SITE = String.raw`[ \t\xa0]{1,20}(?:\d{1,20}[ \t\xa0]{1,20})?`;
/** A whole klog or glog header. The process id may be missing. */
export const KLOG_HEADER = `${BEFORE_CLOCK}${CLOCK}${BEFORE_SITE}${SITE}`;
/** What is left of a header in a paste: from its date, its time or its source on. */
export const CUT_HEADER = String.raw`(?:(?:\d{4} )?${CLOCK}${BEFORE_SITE}${SITE}|[\w.-]{1,80}\.go:\d{1,7}\])`;

/** These end where the source starts. */
const KLOG = new RegExp(`${BEFORE_CLOCK}${CLOCK}${BEFORE_SITE}(?=${SITE})`, 'y');
const CUT = new RegExp(`(?=${CUT_HEADER})(?:(?:\\d{4} )?${CLOCK}${BEFORE_SITE}(?=${SITE}))?`, 'y');
const LEVEL_OF_LETTER: Record<string, Level> = { I: 'info', W: 'warning', E: 'error', F: 'fatal' };

export function readKlog(text: string): Head | undefined {
  KLOG.lastIndex = 0;
  return KLOG.test(text) ? klogHead(text, KLOG.lastIndex) : undefined;
}

export function readCutKlog(text: string): Head | undefined {
  CUT.lastIndex = 0;
  return CUT.test(text) ? cutHead(text, CUT.lastIndex) : undefined;
}

function headWithSite(text: string, siteStart: number, level: Level): Head {
  const end = text.indexOf(']', siteStart);
  const head = headOf('klog', level, text.startsWith(' ', end + 1) ? end + 2 : end + 1);
  head.siteStart = siteStart;
  head.site = text.slice(siteStart, end);
  return head;
}

function klogHead(text: string, siteStart: number): Head {
  const head = headWithSite(text, siteStart, LEVEL_OF_LETTER[text[0]]);
  if (text.charCodeAt(5) === 32) {
    head.date = twoDigits(text, 1) * 100 + twoDigits(text, 3);
    head.timeOfDay = timeOfDay(text, 6);
  } else {
    const midnight = Date.UTC(Number(text.slice(1, 5)), twoDigits(text, 5) - 1, twoDigits(text, 7));
    head.stamp = { wall: midnight + timeOfDay(text, 10) };
  }
  return head;
}

function cutHead(text: string, siteStart: number): Head {
  const head = headWithSite(text, siteStart, 'unknown');
  if (siteStart === 0) return head;
  const dated = text[2] !== ':';
  if (dated) head.date = Number(text.slice(0, 4));
  head.timeOfDay = timeOfDay(text, dated ? 5 : 0);
  return head;
}
