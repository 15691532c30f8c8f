import type { Position, Range } from '../../protocol/common';
import { traceSummary } from '../requests/traceSummary';
import { headlineRange } from './headline';
import { comparePositions, rowsTouching, type LogDocument } from './logDocument';

interface TraceHint {
  position: Position;
  label: string;
}

/** A short summary to show on the first line of each trace in a range, for up to `limit` traces. */
export function traceHintsIn(document: LogDocument, range: Range, limit: number): TraceHint[] {
  const hints: TraceHint[] = [];
  for (const row of rowsTouching(document, range)) {
    const { source, record } = document.refAt(row);
    if (!document.investigation.logs[source].isTrace(record)) continue;
    const shown = document.show(row);
    // The hint goes before the message, because the trace's own total is hundreds of characters to the right.
    const { head } = shown.record;
    const position = head.format === 'json' ? headlineRange(shown).start : shown.map.positionAt(head.messageStart);
    if (comparePositions(position, range.start) < 0 || comparePositions(position, range.end) > 0) continue;
    const label = traceSummary(document.investigation, { source, record }, shown.record);
    if (label && hints.push({ position, label }) === limit) break;
  }
  return hints;
}
