import { sameRef } from '../../diagnose/incident';
import type { Range } from '../../protocol/common';
import type { Mark } from '../../protocol/server/messages';
import { headlineRange } from './headline';
import type { LogDocument } from './logDocument';

/** More than any screen shows. A limit is needed because one line of a flattened log can hold every record. */
const MAX_MARKS = 5000;

/**
 * A mark for each record that starts within a range and belongs to an incident. A record in two incidents gets the mark
 * of the worse incident.
 */
export function marksIn(document: LogDocument, range: Range): Mark[] {
  const marks: Mark[] = [];
  const past = document.firstRowFrom(range.end);
  for (let row = document.firstRowFrom(range.start); row < past && marks.length < MAX_MARKS; row++) {
    const ref = document.refAt(row);
    const [incident] = document.investigation.incidentsOf(ref);
    if (!incident) continue;
    const { severity, title } = incident;
    marks.push({ range: headlineRange(document.show(row)), severity, title, best: sameRef(incident.best, ref) });
  }
  return marks;
}
