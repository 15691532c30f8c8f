import type { Investigation } from '../../diagnose/investigation';
import type { Field } from '../../log/fields';
import type { Format, Level } from '../../log/head';
import type { LogRecord } from '../../log/record';
import { parseDuration } from '../../log/time';
import { isLongRunning } from '../../observe/caller';
import { callerOf } from '../../observe/traceTiming';
import { parseTrace } from '../../trace/parseTrace';
import type { Span, Step, Trace } from '../../trace/trace';
import { traceFields } from '../../trace/traceFields';
import { workOf } from '../../trace/work';
import type { ShownRecord } from './logDocument';

export const HIGHLIGHT_TYPES = [
  'property',
  'string',
  'number',
  'function',
  'keyword',
  'comment',
  'klogError',
  'klogWarning',
  'klogInfo',
  'klogTime',
  'klogSource',
  'klogSlow',
] as const;
type HighlightType = (typeof HIGHLIGHT_TYPES)[number];

/** Offsets are in the record's text. */
export interface Highlight {
  start: number;
  end: number;
  type: HighlightType;
}

type Paint = (start: number, length: number, type: HighlightType) => void;

const LEVEL_TYPES: Record<Level, HighlightType> = {
  unknown: 'klogInfo',
  info: 'klogInfo',
  warning: 'klogWarning',
  error: 'klogError',
  fatal: 'klogError',
};
/** Only these values of a trace are coloured. Colouring all values would hide the few that say who asked for what. */
const COLOURED_TRACE_KEYS = new Set(['url', 'user-agent', 'verb', 'key', 'webhook', 'err', 'error']);
const LATENCY_KEYS = new Set(['latency', 'took']);
/** The words that show how serious a line of kubeadm or minikube is. */
const TOOL_LEVEL = /error execution phase|Exiting due to|Some fatal errors occurred|(?<=^\s{0,16}\[)(?:WARNING|ERROR)/;
const NUMERIC = /^-?\d[\d.]*(?:[nµum]?s|(?:[hm][\d.]+)+s)?$/;

/** The coloured parts of a record, in text order and without overlaps. */
export function highlightsOf(investigation: Investigation, { ref, record }: ShownRecord): Highlight[] {
  if (investigation.routineReason(ref)) return [{ start: 0, end: record.text.length, type: 'comment' }];
  const found: Highlight[] = [];
  const paint: Paint = (start, length, type) => {
    if (length > 0) found.push({ start, end: start + length, type });
  };
  const threshold = investigation.settings.slowThresholdMs;
  const trace = parseTrace(record.message);
  // The grammar colours indented JSON well enough.
  if (record.head.format === 'object') return found;
  if (hasTextHeader(record)) paintHeader(record, paint);
  if (trace) {
    paintTrace(trace, record.message, threshold, (start, length, type) => {
      const from = record.textOffset(start);
      paint(from, record.textOffset(start + length) - from, type);
    });
  }
  const isInIncident = investigation.incidentsOf(ref).length > 0;
  for (const field of record.fields) {
    paint(field.keyStart, field.keyLength ?? field.key.length, 'property');
    if (trace && field.key === 'msg') continue;
    const isSlow = isInIncident && LATENCY_KEYS.has(field.key) && parseDuration(field.value) >= threshold;
    paint(field.valueStart, field.valueEnd - field.valueStart, isSlow ? 'klogSlow' : valueType(field, record));
  }
  let end = 0;
  return found
    .sort((a, b) => a.start - b.start)
    .filter((highlight) => {
      if (highlight.start < end) return false;
      end = highlight.end;
      return true;
    });
}

/** False where the level and the time are fields like any other. */
function hasTextHeader({ head }: LogRecord): boolean {
  return head.format === 'zap' || !head.members || (head.format === 'logfmt' && head.members.at(0)?.keyStart !== 0);
}

function paintHeader({ text, head, summary, message }: LogRecord, paint: Paint): void {
  const header = text.slice(0, head.messageStart);
  const level = /^[IWEF]\d{4,8}|(?<= )[CEWNIDT](?= \| $)/.exec(header) ?? levelWordIn(header, text, head.format);
  if (level) paint(level.index, level[0].length, LEVEL_TYPES[head.level]);
  const time = /(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d[\d.]*|^1[\d.]{2,21}(?:e\+09)?/.exec(header);
  if (time) paint(time.index, time[0].length, 'klogTime');
  if (head.siteStart >= 0) paint(head.siteStart, head.site.length, 'klogSource');
  if (summary !== message)
    paint(head.messageStart, /^"(?:[^"\\]|\\.){0,2000}"/.exec(message)?.[0].length ?? 0, 'string');
}

function levelWordIn(header: string, text: string, format: Format): RegExpExecArray | null {
  if (format === 'tool') return TOOL_LEVEL.exec(text.slice(0, 60));
  const hasLevelWord = format === 'zap' || format === 'logfmt' || format === 'coredns';
  return hasLevelWord ? /[A-Za-z]{4,7}/.exec(header) : /^(?:panic|fatal error):/.exec(text);
}

function valueType({ key, value, valueStart }: Field, { head }: LogRecord): HighlightType {
  if (head.members) {
    if (key === 'ts' || key === 'time' || key === 'stageTimestamp') return 'klogTime';
    if (key === 'caller' || (head.site !== '' && valueStart === head.siteStart)) return 'klogSource';
    const isProblem = LEVEL_TYPES[head.level] !== 'klogInfo';
    if (key === 'level' || key === 'severity' || (key === 'msg' && isProblem)) return LEVEL_TYPES[head.level];
  }
  return value.length < 40 && NUMERIC.test(value) ? 'number' : 'string';
}

function paintTrace(trace: Trace, message: string, threshold: number, paint: Paint): void {
  const { root } = trace;
  const { verb, object } = callerOf(root);
  const isSlow = root.duration >= threshold && !isLongRunning(verb, object);
  // A nested span's duration runs until the whole trace is printed, so it is trusted only if the span has no steps and
  // is known work.
  const hasReliableDuration = (item: Step | Span): boolean =>
    item === root ||
    item.type === 'step' ||
    (item.items.length === 0 && (workOf(item)?.culprit ?? 'unknown') !== 'unknown');
  for (const { start, end, contentStart, item } of trace.lines) {
    paint(start, `Trace[${trace.id}]`.length, 'keyword');
    if (!item) {
      const last = /^\[(\S{1,30})\] \[(\S{1,30})\] END/.exec(message.slice(contentStart, end));
      if (!last) continue;
      paint(contentStart + 1, last[1].length, 'number');
      paint(contentStart + last[1].length + 4, last[2].length, 'number');
      paint(contentStart + last[0].length - 3, 3, 'keyword');
      continue;
    }
    paint(item.nameStart, item.name.length, 'function');
    for (const { key, keyStart, value, valueStart } of traceFields(item)) {
      paint(keyStart, key.length, 'property');
      if (COLOURED_TRACE_KEYS.has(key)) paint(valueStart, value.length, 'string');
    }
    const isSlowItem = isSlow && hasReliableDuration(item) && item.duration >= Math.min(threshold, root.duration / 2);
    paint(item.durationText.start, item.durationText.end - item.durationText.start, isSlowItem ? 'klogSlow' : 'number');
  }
}
