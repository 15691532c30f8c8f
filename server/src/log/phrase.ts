// Logs repeat themselves. What is worked out about a klog line also holds for those that differ only in their time.
import { sharedCopy } from '../util/sharedCopy';
import { TextMemo } from '../util/textMemo';

export const SITE = String.raw`[^\s\]:]{1,200}:\d{1,7}\]`;

/** A klog line from its source on: `file.go:42] message`. Lines that are equal there share one, in all logs. */
export interface Phrase {
  /** Empty if the text does not start with one. */
  site: string;
  /** From the start of the site. */
  messageStart: number;
  /** Set once it is known that no other record starts within it. */
  isOneRecord: boolean;
  /** How often it has been handed out. What is worked out for a phrase that comes only once is not worth keeping. */
  uses: number;
}

const SITE_AT_START = new RegExp(`${SITE} ?`, 'y');
const phrases = new TextMemo<Phrase>(8192);

export function phraseOf(text: string): Phrase {
  const phrase = phrases.recall(text, readPhrase);
  phrase.uses++;
  return phrase;
}

function readPhrase(text: string): Phrase {
  SITE_AT_START.lastIndex = 0;
  const site = SITE_AT_START.test(text) ? sharedCopy(text.slice(0, text.indexOf(']'))) : '';
  return { site, messageStart: SITE_AT_START.lastIndex, isOneRecord: false, uses: 0 };
}
