import type { Line, Piece } from '../../log/line';
import type { LogRecord } from '../../log/record';
import { parseTrace } from '../../trace/parseTrace';

/**
 * Positions a record's text in a view, starting at `firstLine`: one view line for each line of the record, with trace
 * lines indented by their depth. `labels[n]` is the prefix of the record's nth line.
 */
export function layOut(record: LogRecord, firstLine: number, labels: string[]): Line[] {
  const indents = missingIndents(record);
  let offset = 0;
  // An editor would break the line at a carriage return. The symbol that replaces it has the same length, so offsets
  // stay valid.
  return record.text
    .replaceAll('\r', '␍')
    .split('\n')
    .map((text, n) => {
      const margin = labels[n]?.length ?? 0;
      const indent = indents?.get(offset);
      const piece = (from: number, to: number, shift: number): Piece => {
        const raw = text.slice(from, to);
        return { raw, text: raw, codec: 0, start: offset + from, line: firstLine + n, column: margin + from + shift };
      };
      const line = indent
        ? [piece(0, indent.at, 0), piece(indent.at, text.length, indent.width)]
        : [piece(0, text.length, 0)];
      offset += text.length + 1;
      return line;
    });
}

/** The offset in a record's text at which each of its lines starts. */
export function lineStartsOf({ text }: LogRecord): number[] {
  return [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
}

/** The text of laid-out lines. */
export function printLines(lines: Line[], labels: string[]): string {
  return lines
    .map((line, n) => line.reduce((text, piece) => text.padEnd(piece.column) + piece.text, labels[n] ?? ''))
    .join('\n');
}

/**
 * The indentation to restore in each line of a trace, keyed by the line's offset. Undefined for a JSON record, whose
 * trace stays on one line.
 */
function missingIndents(record: LogRecord): Map<number, { at: number; width: number }> | undefined {
  const trace = record.head.format === 'json' ? undefined : parseTrace(record.message);
  if (!trace) return undefined;
  const tagLength = `Trace[${trace.id}]:`.length;
  const indents = new Map<number, { at: number; width: number }>();
  for (const { start, contentStart, depth } of trace.lines.slice(1)) {
    const width = tagLength + 1 + depth - (contentStart - start);
    if (width > 0) indents.set(record.textOffset(start), { at: contentStart - start, width });
  }
  return indents;
}
