import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { PositionMap } from '../../log/positionMap';
import type { LogRecord } from '../../log/record';
import type { Position, Range } from '../../protocol/common';

/** A record as one document shows it. `map` takes offsets in the record's text to that document's positions. */
export interface ShownRecord {
  ref: Ref;
  record: LogRecord;
  map: PositionMap;
}

export interface Located extends ShownRecord {
  offset: number;
}

/**
 * A document that shows records of an investigation: a log's own file, or a derived view. Its records are numbered by
 * row, in the order in which they start in it. Every editor feature works on this, and so works on both.
 */
export interface LogDocument {
  readonly investigation: Investigation;
  readonly rowCount: number;
  refAt(row: number): Ref;
  /** Undefined for a record that the document does not show. */
  rowOf(ref: Ref): number | undefined;
  /** The first row that starts at or after a position; `rowCount` if none does. */
  firstRowFrom(position: Position): number;
  /** The first and last line that hold a part of the row. It reads no text. */
  lineSpan(row: number): [first: number, last: number];
  show(row: number): ShownRecord;
  locate(position: Position): Located | undefined;
}

/** A document, with the URI that the editor knows it by. */
export interface DocumentWithUri {
  uri: string;
  document: LogDocument;
}

export function showRef(document: LogDocument, ref: Ref): ShownRecord | undefined {
  const row = document.rowOf(ref);
  return row === undefined ? undefined : document.show(row);
}

/** How far before a range a record that reaches into it is sought. The lines of several writers interleave. */
const INTERLEAVED_ROWS = 64;

/** The rows that may have text within a range, in order. */
export function* rowsTouching(document: LogDocument, { start, end }: Range): Generator<number> {
  const first = document.firstRowFrom(start);
  for (let row = Math.max(0, first - INTERLEAVED_ROWS); row < first; row++) {
    const [firstLine, lastLine] = document.lineSpan(row);
    if (lastLine >= start.line && (row === first - 1 || lastLine > firstLine)) yield row;
  }
  for (let row = first, past = document.firstRowFrom(end); row < past; row++) yield row;
}

export function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}
