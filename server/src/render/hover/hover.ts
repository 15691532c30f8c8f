import type { Investigation } from '../../diagnose/investigation';
import type { Field } from '../../log/fields';
import type { LogRecord } from '../../log/record';
import type { Located } from '../../query/document/logDocument';
import { hasMisleadingTimes } from '../../query/requests/timeSpent';
import { parseTrace } from '../../trace/parseTrace';
import type { Trace } from '../../trace/trace';
import { traceFields } from '../../trace/traceFields';
import { RULE, type Block } from '../markup';
import { describeAudit } from './audit';
import { describeField, isKnownField } from './field';
import { describeHeader } from './header';
import { describeIncident } from './incident';
import { describeMessage } from './message';
import { describeItem, describeTrace } from './trace';

/** A hover's content, and the offsets in the record's text that the hover applies to. */
export interface HoverContent {
  blocks: Block[];
  start: number;
  end: number;
}

interface Part {
  sections: Block[][];
  start: number;
  end: number;
}

const JSON_HEADER_KEYS = new Set(['ts', 'time', 'level', 'severity', 'caller', 'v', 'stageTimestamp']);

/**
 * The hover for a position: the part of the record there, then the record's audit event and incidents. Undefined if
 * there is nothing to show.
 */
export function hoverAt(investigation: Investigation, at: Located): HoverContent | undefined {
  const { sections, start, end } = partAt(investigation, at);
  const incidents = investigation.incidentsOf(at.ref).map((incident) => describeIncident(incident, at.ref));
  const blocks = [...sections, describeAudit(investigation, at.ref), ...incidents]
    .filter((section) => section.length > 0)
    .flatMap((section, n) => (n === 0 ? section : [RULE, ...section]));
  return blocks.length > 0 ? { blocks, start, end } : undefined;
}

function partAt(investigation: Investigation, at: Located): Part {
  const { record, offset } = at;
  const { members, messageStart } = record.head;
  const field = fieldAt(record.fields, offset);
  const message = describeMessage(investigation, at);
  const isJson = record.text.startsWith('{');
  if (members && field ? JSON_HEADER_KEYS.has(field.key) : !isJson && offset < messageStart) {
    const [start, end] = field ? [field.keyStart, field.valueEnd] : [0, messageStart - 1];
    return { sections: [describeHeader(investigation, at), message], start, end };
  }
  if (field && !(members && field.key === 'msg')) {
    const [start, end] = [field.keyStart, field.valueEnd];
    // The error's text is already on the screen, so its meaning goes first.
    const isError = field.key === 'err' || field.key === 'error';
    return { sections: isError ? [message, describeField(field)] : [describeField(field), message], start, end };
  }
  const trace = parseTrace(record.message);
  return trace ? tracePart(investigation, at, trace) : { sections: [message], ...wordAt(record, offset) };
}

function tracePart(investigation: Investigation, { ref, record, offset }: Located, trace: Trace): Part {
  const inMessage = record.messageOffset(offset);
  const { item } = trace.lines.findLast((line) => line.start <= inMessage) ?? trace.lines[0];
  const field = item && fieldAt(traceFields(item), inMessage);
  const isStalled = hasMisleadingTimes(investigation, ref);
  const main =
    item && item !== trace.root
      ? describeItem(trace, item, isStalled)
      : describeTrace(trace, investigation.requestOf(ref), isStalled);
  if (!field) return { sections: [main], ...wordAt(record, offset) };
  return {
    sections: [main, isKnownField(field) ? describeField(field) : []],
    start: record.textOffset(field.keyStart),
    end: record.textOffset(field.valueEnd),
  };
}

function fieldAt(fields: Field[], offset: number): Field | undefined {
  return fields.find((field) => field.keyStart <= offset && offset <= field.valueEnd);
}

const LONGEST_WORD = 80;

/**
 * The word around an offset. An editor keeps a hover open while the pointer stays in its range, so a range of the whole
 * line would block the hovers of the line's other parts.
 */
function wordAt({ text }: LogRecord, offset: number): { start: number; end: number } {
  const before = /\S*$/.exec(text.slice(Math.max(0, offset - LONGEST_WORD), offset))?.[0] ?? '';
  const after = /^.?\S*/.exec(text.slice(offset, offset + LONGEST_WORD))?.[0] ?? '';
  return { start: offset - before.length, end: offset + after.length };
}
