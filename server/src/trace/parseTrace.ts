import { closingQuote } from '../log/escapes';
import { clockDistance, parseDuration, timeOfDay } from '../log/time';
import { opensTrace, traceTag, traceTiming } from '../log/traceMarks';
import type { Span, Step, Trace, TraceLine } from './trace';

/** Spans nested deeper are attached at this depth. The apiserver nests three deep. */
export const MAX_SPAN_DEPTH = 32;

/** How a span or a step starts, and the timing that ends it. */
const ITEM_NAME = /(?:\[|---)"[^"]{0,300}"/y;
const ITEM_TIMING = / -?\d{1,12}ms \(\d\d:\d\d:\d\d\.\d{3}\)/y;
const AFTER_DURATION = ' (15:04:05.000)'.length;
const OLD_STEP = /^\[([^\]\s]{1,30})\] \[([^\]\s]{1,30})\] /;
const FIRST_FIELD = / [\w-]{1,40}:/;

/** Reads a Trace block of any generation from a record's message. What it cannot read, it passes over. */
export function parseTrace(message: string): Trace | undefined {
  const tag = traceTag(message, 0);
  if (!tag) return undefined;
  const root = itemAt('span', 0, message.length) as Span;
  const trace: Trace = { id: tag.slice(6, -2), root, started: NaN, lines: [] };
  const open = [root];
  const clocked: (Step | Span)[] = [];
  let tooDeep = 0;
  for (let start = 0, end; start < message.length; start = end + 1) {
    end = lineEnd(message, start, tag);
    let contentStart = start + tag.length;
    while (message.charCodeAt(contentStart) === 32) contentStart++;
    const line: TraceLine = { start, end, contentStart, depth: open.length - 1, item: undefined };
    trace.lines.push(line);
    const content = message.slice(contentStart, end);
    if (start === 0 && opensTrace(message, tag.length)) {
      readHeader(trace, line, content);
      continue;
    }
    const item = (line.item = nestedItem(line, content));
    if (!item) {
      readOldStep(root, line, content);
      continue;
    }
    clocked.push(item);
    open[open.length - 1].items.push(item);
    if (item.type === 'span' && open.length > MAX_SPAN_DEPTH) tooDeep++;
    else if (item.type === 'span') open.push(item);
    for (let at = item.durationText.end + AFTER_DURATION; message.charCodeAt(at) === 93 && open.length > 1; at++) {
      if (tooDeep > 0) tooDeep--;
      else (open.pop() as Span).text.end = end;
    }
  }
  for (const span of open) span.text.end = message.length;
  placeInTime(trace, clocked);
  return trace;
}

/** A field's value may hold line breaks, so a line of the block runs until the next that starts with a tag. */
function lineEnd(message: string, start: number, tag: string): number {
  for (let end = message.indexOf('\n', start); end >= 0; end = message.indexOf('\n', end + 1)) {
    if (
      message.charCodeAt(end + 1) === 84 &&
      message.charCodeAt(end + 6) === 91 &&
      message.charCodeAt(end + tag.length) === 58
    )
      return end;
  }
  return message.length;
}

/** Steps and spans are made with one shape, which keeps the code that reads them fast. */
function itemAt(type: 'span' | 'step', start: number, end: number): Step | Span {
  const item: Omit<Span, 'type'> & { type: typeof type } = {
    type,
    name: '',
    nameStart: start,
    fields: '',
    fieldsStart: start,
    start: 0,
    duration: 0,
    durationText: { start, end: start },
    text: { start, end },
    culprit: undefined,
    items: [],
  };
  return item;
}

function readHeader(trace: Trace, line: TraceLine, content: string): void {
  const { root } = trace;
  const timing = traceTiming(content);
  const fieldsEnd = timing ? timing.offset - 1 : content.length;
  const nameStart = content.indexOf('"') + 1;
  const nameEnd = Math.min(closingQuote(content, nameStart), fieldsEnd);
  line.item = root;
  root.name = content.slice(nameStart, nameEnd);
  root.nameStart = line.contentStart + nameStart;
  root.fields = content.slice(nameEnd + 2, fieldsEnd);
  root.fieldsStart = line.contentStart + Math.min(nameEnd + 2, content.length);
  if (!timing) return;
  trace.started = timing.start;
  root.duration = timing.total;
  root.durationText.start = line.contentStart + timing.totalStart;
  root.durationText.end = line.contentStart + timing.totalEnd;
}

/** A span or a step: its name, its fields, then the last timing on the line, as a paste may leave more after it. */
function nestedItem(line: TraceLine, content: string): Step | Span | undefined {
  ITEM_NAME.lastIndex = 0;
  if (!ITEM_NAME.test(content)) return undefined;
  const nameEnd = ITEM_NAME.lastIndex - 1;
  let at = content.length - AFTER_DURATION - ' 0ms'.length;
  for (; at > nameEnd; at--) {
    if (content.charCodeAt(at) !== 32) continue;
    ITEM_TIMING.lastIndex = at;
    if (ITEM_TIMING.test(content)) break;
  }
  if (at <= nameEnd) return undefined;
  const durationEnd = ITEM_TIMING.lastIndex - AFTER_DURATION;
  const isSpan = content.charCodeAt(0) === 91;
  const nameStart = isSpan ? 2 : 4;
  const item = itemAt(isSpan ? 'span' : 'step', line.start, line.end);
  item.name = content.slice(nameStart, nameEnd);
  item.nameStart = line.contentStart + nameStart;
  item.fields = content.slice(nameEnd + 2, at);
  item.fieldsStart = line.contentStart + nameEnd + 2;
  item.duration = Math.max(0, parseDuration(content.slice(at + 1, durationEnd)));
  item.durationText.start = line.contentStart + at + 1;
  item.durationText.end = line.contentStart + durationEnd;
  item.start = timeOfDay(content, durationEnd + 2);
  return item;
}

/** `[since start] [since previous step] text`, the steps up to 1.18 and the END of every generation. */
function readOldStep(root: Span, line: TraceLine, content: string): void {
  // END only repeats the header's total.
  if (root.durationText.end !== 0 && content.endsWith('] END')) return;
  const match = OLD_STEP.exec(content);
  if (!match) return;
  const [end, duration] = [parseDuration(match[1]), parseDuration(match[2])];
  if (Number.isNaN(end + duration)) return;
  const text = content.slice(match[0].length);
  if (root.durationText.end === 0) root.duration = Math.max(root.duration, end);
  if (text.startsWith('END')) return;
  const step = (line.item = itemAt('step', line.start, line.end));
  const nameEnd = FIRST_FIELD.exec(text)?.index ?? text.length;
  step.name = text.slice(0, nameEnd).trimEnd();
  step.nameStart = line.contentStart + match[0].length;
  step.fields = text.slice(nameEnd + 1);
  step.fieldsStart = Math.min(step.nameStart + nameEnd + 1, line.end);
  step.start = end - duration;
  step.duration = duration;
  step.durationText = { start: step.nameStart - match[2].length - 2, end: step.nameStart - 2 };
  root.items.push(step);
}

/** Turns the `start` of each of `clocked` from the time of day on its line to an offset in the block. */
function placeInTime({ root, started }: Trace, clocked: (Step | Span)[]): void {
  // A step's clock is its end, a span's its start.
  for (const item of clocked) if (item.type === 'step') item.start -= item.duration;
  const origin = Number.isNaN(started) && clocked.length > 0 ? clocked[0].start : started;
  let fits = true;
  for (const item of clocked) {
    item.start = Math.round(clockDistance(origin, item.start));
    if (root.durationText.end === 0) root.duration = Math.max(root.duration, item.start + item.duration);
    fits &&= item.start >= -5 && item.start + (item.type === 'step' ? item.duration : 0) <= root.duration + 5;
  }
  // 1.19 to 1.21 print 00 for the seconds of every clock. All that is left is the order of the steps.
  if (!fits) layEndToEnd(root);
}

function layEndToEnd(span: Span): void {
  let time = span.start;
  for (const item of span.items) {
    item.start = time;
    if (item.type === 'span') layEndToEnd(item);
    time += item.duration;
  }
}
