import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { PositionMap } from '../../log/positionMap';
import type { LogRecord } from '../../log/record';
import type { Position, Range } from '../../protocol/common';

/** A record as one document shows it. `map` converts offsets in the record's text to positions in that document. */
export interface ShownRecord {
  ref: Ref;
  record: LogRecord;
  map: PositionMap;
}

/** The record at a position of a document. `offset` is that position in the record's text. */
export interface Located extends ShownRecord {
  offset: number;
}

/**
 * A document that shows records of an investigation: a log's own file, or a derived view. Its records are numbered by
 * row, in the order of their start positions. Editor features use only this interface, so they work on files and views
 * alike.
 */
export interface LogDocument {
  readonly investigation: Investigation;
  readonly rowCount: number;
  refAt(row: number): Ref;
  /** Undefined for a record that the document does not show. */
  rowOf(ref: Ref): number | undefined;
  /** The first row that starts at or after a position; `rowCount` if none does. */
  firstRowFrom(position: Position): number;
  /** The first and last line that contain a part of the row's record. Uses only the index, without reading text. */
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

/**
 * How many rows before a range are checked for a record that reaches into the range. The lines of several writers can
 * interleave, so that record need not be the last one before it.
 */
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
