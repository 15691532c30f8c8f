// What `grep -H` and `grep -n` put before a line: `logs/api.log:`, `12:` or both. No space follows it.
import { findAnchor } from '../anchor';
import { within, type Content, type Origin } from '../origin';
import { sectionStartedBy } from './section';

const FILE = String.raw`([^\s:"]{0,300}[./][^\s:"]{1,100}):`;
/** The lines around a match, from `grep -A` or `-B`, have a dash after their number. */
const FORMS = [new RegExp(String.raw`^${FILE}\d{1,10}:`), new RegExp(`^${FILE}`), /^\d{1,10}(?::|-(?!\d\d-))/];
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
  const origin = within(outer, match.at(1) ?? '', '', undefined);
  return { start: match[0].length, end: text.length, escape: undefined, origin, channel: '', isFragment: false };
}
