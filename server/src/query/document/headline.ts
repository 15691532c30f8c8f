import type { LogRecord } from '../../log/record';
import type { Range } from '../../protocol/common';
import type { ShownRecord } from './logDocument';

const HEADLINE_CHARS = 60;
const OBJECT_NAME = /"name": "[^"\n]{1,300}"/;
const TRACE_NAME = /^Trace\[\d+\]: "[^"\n]{0,80}"/;

/** The part of a record to underline or jump to: its header and the first words, on one line. */
export function headlineRange({ record, map }: ShownRecord): Range {
  const [start, end] = headlineOffsets(record);
  const position = map.positionAt(start);
  return map.ranges(start, end)[0] ?? { start: position, end: position };
}

function headlineOffsets(record: LogRecord): [start: number, end: number] {
  const { format, message, messageStart } = record.head;
  // An object's first line is only a brace.
  const name = format === 'object' ? OBJECT_NAME.exec(record.text) : null;
  if (name) return [name.index, name.index + name[0].length];
  const start = format === 'json' || message?.quoted ? messageStart : 0;
  return [start, record.textOffset(headlineLength(record.message))];
}

function headlineLength(message: string): number {
  const name = TRACE_NAME.exec(message)?.[0];
  if (name) return name.length;
  const [line] = message.slice(0, HEADLINE_CHARS + 1).split('\n', 1);
  if (line.length <= HEADLINE_CHARS) return line.length;
  const space = line.lastIndexOf(' ');
  return space > HEADLINE_CHARS / 2 ? space : HEADLINE_CHARS;
}
