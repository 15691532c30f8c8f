// What `grep -H` and `grep -n` put before a line: `logs/api.log:`, `12:` or both. No space follows it.
import { findAnchor } from '../anchor';
import { within, type Content, type Origin } from '../origin';
import { sectionStartedBy } from './section';

/** The colon after an ISO time's hour ends no name. */
const FILE = String.raw`([^\s:"]{0,300}[./][^\s:"]{1,100})(?<!\dT\d\d)`;
/** The lines around a match, from `grep -A` or `-B`, have dashes for colons. Only a log's usual name shows where it ends. */
const LOG_FILE = String.raw`([^\s:"]{0,300}?(?:\.(?:log|txt|jsonl?|out)|/syslog|/messages)(?:-\d{8}|\.\w{1,20}){0,2})`;
const AFTER_NUMBER = String.raw`(?::|-(?!\d\d-))`;
const FORMS = [
  String.raw`${LOG_FILE}[:-]\d{1,10}${AFTER_NUMBER}|${FILE}:\d{1,10}:`,
  `${LOG_FILE}[:-]|${FILE}:`,
  String.raw`\d{1,10}${AFTER_NUMBER}`,
  // Two dashes stand between groups of lines.
].map((form) => new RegExp(`^(?:${form}|--$)`));
const CLOCK = /^\d\d:\d\d:\d\d/;

export interface GrepState {
  /** The form that has been seen before a record. From then on it is taken off any line. */
  form: RegExp | undefined;
}

/** Finds out whether a line shows the file to be grep's output, and says so. */
export function learnGrep(text: string, state: GrepState): boolean {
  if (state.form || CLOCK.test(text)) return false;
  const form = FORMS.find((each) => each.test(text));
  const rest = form ? text.replace(form, '') : '';
  const holdsLog = findAnchor(rest) >= 0 || sectionStartedBy(rest) !== undefined;
  if (!/^\S/.test(rest) || !holdsLog || findAnchor(text) === 0) return false;
  state.form = form;
  return true;
}

export function grepContent(text: string, outer: Origin, { form }: GrepState): Content | undefined {
  const match = form?.exec(text);
  if (!match) return undefined;
  const origin = within(outer, match.at(1) ?? match.at(2) ?? '', '', undefined);
  return { start: match[0].length, end: text.length, escape: undefined, origin, channel: '', isFragment: false };
}
