import { gistOf } from '../../catalogue/shape';
import type { Investigation } from '../../diagnose/investigation';
import type { LogRecord } from '../../log/record';
import { shortObject } from '../../observe/caller';
import type { Range } from '../../protocol/common';
import { firstLine } from '../../util/strings';
import { formatClock, formatDuration, truncate } from '../../util/wording';
import { singleLine } from '../labels/singleLine';
import type { ShownRecord } from './logDocument';

const HEADLINE_CHARS = 60;
const TRACE_NAME = /^Trace\[\d+\]: "[^"\n]{0,80}"/;

/** The part of a record to underline or jump to: its header and the first words, on one line. */
export function headlineRange({ record, map }: ShownRecord): Range {
  const start = record.head.format === 'json' ? record.head.messageStart : 0;
  const end = record.textOffset(headlineLength(record.message));
  const position = map.positionAt(start);
  return map.ranges(start, end)[0] ?? { start: position, end: position };
}

function headlineLength(message: string): number {
  const name = TRACE_NAME.exec(message)?.[0];
  if (name) return name.length;
  const [line] = message.slice(0, HEADLINE_CHARS + 1).split('\n', 1);
  if (line.length <= HEADLINE_CHARS) return line.length;
  const space = line.lastIndexOf(' ');
  return space > HEADLINE_CHARS / 2 ? space : HEADLINE_CHARS;
}

/** A record in one line of plain text, for lists: when, and who asked for what or what it says. */
export function recordSummary(investigation: Investigation, { ref, record }: ShownRecord): string {
  const request = investigation.requestOf(ref);
  let what: string;
  if (request) {
    const { verb, object, client } = request.caller;
    const call = [
      verb || request.operation.name,
      truncate(shortObject(object), 100),
      client && `from ${truncate(client, 40)}`,
    ];
    what = `${formatDuration(request.duration)}: ${call.filter(Boolean).join(' ')}`;
  } else what = truncate(record.head.members || hasError(record) ? gistOf(record) : firstLine(record.message), 140);
  return singleLine(`${formatClock(investigation.time(ref))} ${what}`).trim();
}

function hasError(record: LogRecord): boolean {
  return record.message.includes('err=') && record.field('err') !== undefined;
}
