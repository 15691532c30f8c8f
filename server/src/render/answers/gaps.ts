import type { Investigation } from '../../diagnose/investigation';
import { noteText } from '../../query/labels/logNames';
import { plural } from '../../util/wording';

const GAP_CODES = new Set(['file-skipped', 'file-damaged', 'export-incomplete', 'duplicate-records']);
const MAX_GAPS = 5;

/** What was left out in reading the logs, without which an answer would seem to cover all of them. */
export function gapsIn(investigation: Investigation): string[] {
  const gaps = investigation.notes.filter(({ code }) => GAP_CODES.has(code));
  const listed = gaps.slice(0, MAX_GAPS).map((note) => noteText(investigation, note));
  return gaps.length > MAX_GAPS
    ? [...listed, `${plural(gaps.length - MAX_GAPS, 'more file')} not read in full.`]
    : listed;
}
