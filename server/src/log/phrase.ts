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
  /** Free for whoever listens to the scanner, to keep what a record of this one line means. */
  meaning: unknown;
}

const SITE_AT_START = new RegExp(`${SITE} ?`, 'y');
const phrases = new TextMemo<Phrase>(8192);

export function phraseOf(text: string): Phrase {
  return phrases.recall(text, readPhrase);
}

function readPhrase(text: string): Phrase {
  SITE_AT_START.lastIndex = 0;
  const site = SITE_AT_START.test(text) ? sharedCopy(text.slice(0, text.indexOf(']'))) : '';
  return { site, messageStart: SITE_AT_START.lastIndex, isOneRecord: false, meaning: undefined };
}
