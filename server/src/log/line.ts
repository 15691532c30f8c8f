import { firstIndex } from '../util/search';
import { canDecodeFurther, decode, rawOffsets, withEscape, type Codec, type Escape } from './escapes';

/** A run of text within one line of the file. */
export interface Piece {
  /** As it stands in the file. */
  raw: string;
  /** With the wrapper's escapes undone. */
  text: string;
  codec: Codec;
  start: number;
  line: number;
  column: number;
}

/** A line as the program wrote it. It has several pieces where a container runtime cut it up. */
export type Line = Piece[];

export function plainLine(text: string, start: number, line: number, column: number): Line {
  return [{ raw: text, text, codec: 0, start, line, column }];
}

export function textOf(line: Line): string {
  return line.length === 1 ? line[0].text : line.map((piece) => piece.text).join('');
}

export function decodeLine(line: Line, escape: Escape): Line {
  if (!line.every((piece) => canDecodeFurther(piece.codec))) return line;
  return line.map((piece) => {
    const text = decode(piece.text, escape);
    return text === piece.text ? piece : { ...piece, text, codec: withEscape(piece.codec, escape) };
  });
}

// One line may be cut hundreds of times; its offsets are worked out once.
const knownOffsets = new WeakMap<Piece, Uint32Array>();

export function rawOffsetIn(piece: Piece, offset: number): number {
  if (piece.codec === 0 || offset === 0) return offset;
  if (offset === piece.text.length) return piece.raw.length;
  let offsets = knownOffsets.get(piece);
  if (!offsets) knownOffsets.set(piece, (offsets = rawOffsets(piece.raw, piece.codec)));
  return offsets[offset];
}

const knownEnds = new WeakMap<Line, number[]>();

function pieceEnds(line: Line): number[] {
  let ends = knownEnds.get(line);
  let end = 0;
  if (!ends) knownEnds.set(line, (ends = line.map((piece) => (end += piece.text.length))));
  return ends;
}

export function sliceLine(line: Line, from: number, to: number = Infinity): Line {
  const slice: Line = [];
  const ends = line.length > 1 ? pieceEnds(line) : undefined;
  let n = ends ? firstIndex(ends.length, (at) => ends[at] > from) : 0;
  for (let before = ends?.[n - 1] ?? 0; n < line.length && before < to; n++) {
    const piece = line[n];
    const start = Math.max(0, from - before);
    const end = Math.min(piece.text.length, to - before);
    before += piece.text.length;
    if (start >= end) continue;
    const rawStart = rawOffsetIn(piece, start);
    slice.push({
      raw: piece.raw.slice(rawStart, rawOffsetIn(piece, end)),
      text: piece.text.slice(start, end),
      codec: piece.codec,
      start: piece.start + rawStart,
      line: piece.line,
      column: piece.column + rawStart,
    });
  }
  return slice;
}
