// klog's and glog's header: `W0312 09:15:02.123456 1 store.go:42] `, whole or cut.
import { headOf, type Head, type Level } from '../head';
import { phraseOf, SITE } from '../phrase';
import { timeOfDay, twoDigits } from '../time';

export const CLOCK = String.raw`\d\d:\d\d:\d\d\.\d{3,9}`;
const BEFORE_CLOCK = String.raw`[IWEF]\d{4}(?:\d{4})? `;
const BEFORE_SITE = String.raw`[ \t\xa0]{1,20}(?:\d{1,20}[ \t\xa0]{1,20})?`;
/** A whole klog or glog header. The process id may be missing. */
export const KLOG_HEADER = `${BEFORE_CLOCK}${CLOCK}${BEFORE_SITE}${SITE}`;
/** What is left of a header in a paste: from its date, its time or its source on. */
export const CUT_HEADER = String.raw`(?:(?:\d{4} )?${CLOCK}${BEFORE_SITE}${SITE}|[\w.-]{1,80}\.go:\d{1,7}\])`;

/** These end where the source starts. */
const KLOG = new RegExp(`${BEFORE_CLOCK}${CLOCK}${BEFORE_SITE}`, 'y');
const CUT = new RegExp(`(?=${CUT_HEADER})(?:(?:\\d{4} )?${CLOCK}${BEFORE_SITE}(?=${SITE}))?`, 'y');

export function readKlog(text: string): Head | undefined {
  KLOG.lastIndex = 0;
  const head = KLOG.test(text) ? headFromSite(text, KLOG.lastIndex, levelOfLetter(text.charCodeAt(0))) : undefined;
  if (!head) return undefined;
  if (text.charCodeAt(5) === 32) {
    head.date = twoDigits(text, 1) * 100 + twoDigits(text, 3);
    head.timeOfDay = timeOfDay(text, 6);
  } else {
    const midnight = Date.UTC(Number(text.slice(1, 5)), twoDigits(text, 5) - 1, twoDigits(text, 7));
    head.stamp = { wall: midnight + timeOfDay(text, 10) };
  }
  return head;
}

export function readCutKlog(text: string): Head | undefined {
  CUT.lastIndex = 0;
  const head = CUT.test(text) ? headFromSite(text, CUT.lastIndex, 'unknown') : undefined;
  if (!head || head.siteStart === 0) return head;
  const dated = text[2] !== ':';
  if (dated) head.date = Number(text.slice(0, 4));
  head.timeOfDay = timeOfDay(text, dated ? 5 : 0);
  return head;
}

function headFromSite(text: string, siteStart: number, level: Level): Head | undefined {
  const phrase = phraseOf(text.slice(siteStart));
  if (phrase.site === '') return undefined;
  const head = headOf('klog', level, siteStart + phrase.messageStart);
  head.siteStart = siteStart;
  head.site = phrase.site;
  head.phrase = phrase;
  return head;
}

function levelOfLetter(letter: number): Level {
  return letter === 73 ? 'info' : letter === 87 ? 'warning' : letter === 69 ? 'error' : 'fatal';
}
