import type { Range } from '../../protocol/common';
import { highlightsOf, type HIGHLIGHT_TYPES } from './highlights';
import { comparePositions, rowsTouching, type LogDocument } from './logDocument';

export interface HighlightRange extends Range {
  type: (typeof HIGHLIGHT_TYPES)[number];
}

/** The highlights that overlap a range, in document order. It stops once the records it has read exceed `maxChars`. */
export function highlightRangesIn(document: LogDocument, within: Range, maxChars: number): HighlightRange[] {
  const ranges: HighlightRange[] = [];
  let charsRead = 0;
  for (const row of rowsTouching(document, within)) {
    const shown = document.show(row);
    for (const highlight of highlightsOf(document.investigation, shown)) {
      for (const { start, end } of shown.map.ranges(highlight.start, highlight.end)) {
        const overlaps = comparePositions(end, within.start) > 0 && comparePositions(start, within.end) < 0;
        if (overlaps) ranges.push({ start, end, type: highlight.type });
      }
    }
    charsRead += shown.record.text.length;
    if (charsRead > maxChars) break;
  }
  // Where the lines of several records interleave, the order of the records is not that of their lines.
  return ranges.sort((a, b) => comparePositions(a.start, b.start));
}
