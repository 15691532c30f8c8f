import type { Position, Range } from '../protocol/common';
import { firstIndex } from '../util/search';
import { trailingColourCodes } from './escapes';
import { rawOffsetIn, type Line, type Piece } from './line';

/** Takes offsets in one record's text to lines and UTF-16 columns of the file as the user has it, and back. */
export class PositionMap {
  readonly #pieces: Piece[] = [];
  /** Where each piece starts in the record's text. */
  readonly #starts: number[] = [];

  constructor(lines: Line[]) {
    let offset = 0;
    for (const line of lines) {
      for (const piece of line) {
        this.#pieces.push(piece);
        this.#starts.push(offset);
        offset += piece.text.length;
      }
      offset++;
    }
  }

  positionAt(offset: number): Position {
    return this.#positionIn(this.#pieceAt(offset), offset);
  }

  /** One range, on one line, for each piece of the file that holds a part of the text from `start` to `end`. */
  ranges(start: number, end: number): Range[] {
    const ranges: Range[] = [];
    for (let n = this.#pieceAt(start); n < this.#pieces.length && this.#starts[n] < end; n++) {
      const range = { start: this.#positionIn(n, start), end: this.#positionIn(n, end) };
      const { raw, codec, column } = this.#pieces[n];
      if (codec !== 0) range.end.character -= trailingColourCodes(raw, range.end.character - column);
      if (range.end.character > range.start.character) ranges.push(range);
    }
    return ranges;
  }

  /** The offset of the character at `position`; undefined where that is wrapper, or another record's. */
  offsetAt({ line, character }: Position): number | undefined {
    const n = this.#pieces.findLastIndex(
      (piece) => piece.line === line && piece.column <= character && character <= piece.column + piece.raw.length,
    );
    if (n < 0) return undefined;
    const piece = this.#pieces[n];
    const past = firstIndex(piece.text.length + 1, (offset) => piece.column + rawOffsetIn(piece, offset) > character);
    return this.#starts[n] + past - 1;
  }

  /** The offset at which the record's text resumes on a line of the file; undefined if it has none there. */
  offsetOfLine(line: number): number | undefined {
    return this.#starts[this.#pieces.findIndex((piece) => piece.line === line)];
  }

  #pieceAt(offset: number): number {
    return Math.max(0, firstIndex(this.#starts.length, (n) => this.#starts[n] > offset) - 1);
  }

  #positionIn(n: number, offset: number): Position {
    const piece = this.#pieces[n];
    const within = Math.max(0, Math.min(piece.text.length, offset - this.#starts[n]));
    return { line: piece.line, character: piece.column + rawOffsetIn(piece, within) };
  }
}
