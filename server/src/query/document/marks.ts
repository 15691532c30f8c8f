import { sameRef } from '../../diagnose/incident';
import type { Range } from '../../protocol/common';
import type { Mark } from '../../protocol/server/messages';
import { headlineRange } from './headline';
import type { LogDocument } from './logDocument';

/** More than any screen shows, but a range on a flattened log can hold every record. */
const MAX_MARKS = 5000;

/** The incident members that start within a range. A record in two incidents is marked for the worse one. */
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
