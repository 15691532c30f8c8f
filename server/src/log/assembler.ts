import type { Clock } from './clock';
import { continues, explainsEntry, mayContinue, standsAlone, startsJournalEntry } from './continuation';
import { lostLineStarts } from './formats/flattened';
import { FORMATS, headOf, LEVELS, type Head } from './head';
import { readKlog } from './headers/klog';
import { readWrappedHead } from './headers/readHead';
import { journalPrefixOf } from './formats/journal';
import { MAX_RECORD_CHARS } from './limits';
import { sliceLine, textOf, type Line } from './line';
import { eventStamp } from './formats/objectList';
import { sectionStartedBy } from './formats/section';
import { stampOf, type Origin } from './origin';
import type { RecordIndex } from './recordIndex';
import { findStamp } from './time';
import { opensTrace, traceTag, traceTiming } from './traceMarks';
import { hasOwnTime, timeFromWrapper, type TimedRecord } from './wrapperTime';

/** A record whose next line may still come. */
interface OpenRecord {
  row: number;
  head: Head;
  lines: Line[];
  length: number;
  /** `Trace[id]:`, or empty. */
  tag: string;
  /** Steps whose header is missing, or, in a newest-first log, still to come. */
  headless: boolean;
  ended: boolean;
  /** Of its last line. */
  origin: Origin;
}

export interface AssemblerState {
  /** By writer. The one that wrote longest ago is first. */
  open: Map<string, OpenRecord>;
  /** The record that the last line went to, and its writer. It is not in `open`. */
  current: OpenRecord | undefined;
  writer: string;
  writerId: number;
  /** The section's last record that has both a wrapper and a time of its own. */
  lastTimed: TimedRecord | undefined;
  /** The first few traces that lack their END or their header, by id. True for one that lacks its header. */
  partialTraces: Map<number, boolean>;
  /** Whether steps of one of those came in another place. */
  hasSplitTrace: boolean;
  flattened: boolean;
  /** The lines on which a record was cut for its size. */
  cutLines: number[];
}

export type RecordListener = (row: number, lines: Line[], head: Head) => void;

const MAX_OPEN_WRITERS = 64;
const MAX_PARTIAL_TRACES = 1000;
const PREAMBLE = 'Log file created at: ';

/** Joins lines into records, keeping interleaved writers apart, and writes each to the index. */
export class Assembler {
  state: AssemblerState = {
    open: new Map(),
    current: undefined,
    writer: '',
    writerId: 0,
    lastTimed: undefined,
    partialTraces: new Map(),
    hasSplitTrace: false,
    flattened: false,
    cutLines: [],
  };
  readonly #index: RecordIndex;
  readonly #clock: Clock;
  readonly #onRecord: RecordListener;

  constructor(index: RecordIndex, clock: Clock, onRecord: RecordListener) {
    this.#index = index;
    this.#clock = clock;
    this.#onRecord = onRecord;
  }

  feed(line: Line, origin: Origin): void {
    const text = textOf(line);
    if (origin.writer !== this.state.writer) {
      const { current } = this.state;
      if (current && explainsEntry(current.origin, text) && this.#append(current, line, text, current.origin)) return;
      this.#switchTo(origin.writer);
    }
    if (origin.listPart) return this.#addToList(line, text, origin);
    if (origin.head) return this.#addToEntry(line, text, origin.head, origin);
    const klog = readKlog(text);
    const starts = lostLineStarts(text, klog?.phrase);
    if (!starts) return klog ? this.#start(line, text, klog, origin) : this.#add(line, text, origin);
    this.state.flattened = true;
    let from = 0;
    for (const to of [...starts, text.length]) {
      const part = text.slice(from, to).trimEnd();
      this.#add(sliceLine(line, from, from + part.length), part, origin);
      from = to;
    }
  }

  flush(): void {
    const { state } = this;
    const records = [...state.open.values(), ...(state.current ? [state.current] : [])];
    records.sort((a, b) => a.row - b.row).forEach((record) => this.#close(record));
    state.open.clear();
    state.current = undefined;
  }

  #switchTo(writer: string): void {
    const { state } = this;
    if (state.current) state.open.set(state.writer, state.current);
    state.current = state.open.get(writer);
    state.open.delete(writer);
    state.writer = writer;
    state.writerId = this.#index.writers.idOf(writer);
    if (state.open.size <= MAX_OPEN_WRITERS) return;
    const [[oldest, record]] = state.open;
    state.open.delete(oldest);
    this.#close(record);
  }

  #add(line: Line, text: string, origin: Origin): void {
    const leadingTag = traceTag(text, 0);
    if (leadingTag && !opensTrace(text, leadingTag.length)) {
      const block = this.#openBlock(leadingTag);
      if (block && this.#append(block, line, text, origin)) return;
    }
    const head = readWrappedHead(text, origin);
    if (head.format === 'unparsed') {
      if (!/\S/.test(text)) return;
      if (sectionStartedBy(text) !== undefined) this.#startSection(head);
      else if (text.startsWith(PREAMBLE)) this.#clock.learnYear(findStamp(text)?.wall ?? NaN);
      else if (this.#continueWith(line, text, head, origin)) return;
      else if (origin.header) Object.assign(head, { format: 'bare', level: origin.header.level });
      else if (journalPrefixOf(origin.prefix)) head.format = 'other';
    } else if (head.format === 'tool' && this.#continueWith(line, text, head, origin)) return;
    this.#start(line, text, head, origin);
  }

  #addToEntry(line: Line, text: string, head: Head, origin: Origin): void {
    const { current } = this.state;
    if (current?.origin !== origin) this.#start(line, text, head, origin);
    else if (!this.#append(current, line, text, origin))
      this.#start(line, text, headOf('unparsed', 'unknown', 0), origin);
  }

  /** Each item is a record. So is the list's own text before the items, and that after them. */
  #addToList(line: Line, text: string, origin: Origin): void {
    const { listPart } = origin;
    const { current } = this.state;
    if (listPart === 'item-start') return this.#start(line, text, headOf('object', 'info', 0), origin);
    // The list's opening brace came before anything showed that it was one.
    if (current?.length === 1 && textOf(current.lines[0]) === '{' && listPart === 'frame')
      current.head.format = 'other';
    const belongs = listPart !== 'tail' && current?.head.format === (listPart === 'frame' ? 'other' : 'object');
    if (!belongs || !this.#append(current, line, text, origin)) {
      this.#start(line, text, headOf('other', 'unknown', 0), origin);
    }
    if (listPart !== 'item-end' || !this.state.current) return;
    this.#close(this.state.current);
    this.state.current = undefined;
  }

  /** An Event's time is near the end of its text, so it is set when the record is complete. */
  #timeEvent(row: number, head: Head, lines: Line[]): void {
    const { time } = this.#index;
    const previous = (): number => (row > 0 ? time.get(row - 1) : NaN);
    time.set(row, this.#clock.timeOf({ ...head, stamp: eventStamp(lines) }, undefined, previous));
  }

  #startSection(marker: Head): void {
    marker.format = 'other';
    this.#clock.startSection();
    this.state.lastTimed = undefined;
  }

  /** Adds a line to the writer's open record if it belongs there, and says whether it did. */
  #continueWith(line: Line, text: string, head: Head, origin: Origin): boolean {
    const { current } = this.state;
    if (!current || current.ended || !mayContinue(head, text, origin)) return false;
    if (!continues(current.head, textOf(current.lines[0]), head, text)) return false;
    if (origin.header && standsAlone(current.head, text)) return false;
    return !startsJournalEntry(current.origin, origin, text) && this.#append(current, line, text, origin);
  }

  /** A block's lines may differ in their prefix, so one that its own writer has not opened is sought among the rest. */
  #openBlock(tag: string): OpenRecord | undefined {
    const { current, open } = this.state;
    return current && takesStep(current, tag)
      ? current
      : [...open.values()].findLast((record) => takesStep(record, tag));
  }

  #append(record: OpenRecord, line: Line, text: string, origin: Origin): boolean {
    if (record.length + text.length > MAX_RECORD_CHARS) {
      this.state.cutLines.push(line[0].line);
      return false;
    }
    record.lines.push(line);
    record.origin = origin;
    record.length += text.length + 1;
    if (record.tag && text.includes('] END')) record.ended = true;
    return true;
  }

  #start(line: Line, text: string, head: Head, origin: Origin): void {
    const { state } = this;
    const index = this.#index;
    const tag = traceTag(text, head.messageStart);
    const opens = tag !== '' && opensTrace(text, head.messageStart + tag.length);
    if (opens && (this.#clock.wantsYear || head.date === 0)) this.#timeByTrace(text, head);
    const isWrapped = origin.prefix !== undefined;
    // The time of the section before says nothing about a new one.
    const previous =
      head.format === 'other' && sectionStartedBy(text) !== undefined ? (): number => NaN : this.#previousTime;
    const time =
      (isWrapped ? timeFromWrapper(head, origin, state.lastTimed, index, this.#clock) : undefined) ??
      this.#clock.timeOf(head, this.#clock.wantsYear || !hasOwnTime(head) ? stampOf(origin) : undefined, previous);

    const before = state.current;
    const reversed = opens && before?.headless && before.tag === tag;
    if (before && !reversed) this.#close(before);
    const row = reversed ? before.row : index.count++;
    const lines = reversed ? [line, ...before.lines.toReversed()] : [line];
    const ended = Boolean(reversed) || (tag !== '' && !opens && text.includes('] END'));
    state.current = {
      row,
      head,
      lines,
      length: text.length,
      tag,
      headless: tag !== '' && !opens,
      ended,
      origin,
    };
    if (isWrapped && hasOwnTime(head)) state.lastTimed = { row, origin };
    index.time.set(row, time);
    index.writer.set(row, state.writerId);
  }

  readonly #previousTime = (): number => (this.#index.count > 0 ? this.#index.time.get(this.#index.count - 1) : NaN);

  /** A trace header has the year, and can stand in for a lost klog header. */
  #timeByTrace(text: string, head: Head): void {
    const timing = traceTiming(text);
    if (!timing || Number.isNaN(timing.start)) return;
    this.#clock.learnYear(timing.start);
    if (!head.stamp && head.date === 0) head.stamp = { wall: timing.start + timing.total };
  }

  #close({ row, head, lines, tag, headless, ended, origin }: OpenRecord): void {
    const index = this.#index;
    if (tag !== '' && (headless || !ended)) this.#notePartialTrace(parseInt(tag.slice('Trace['.length)), headless);
    if (head.format === 'object' && origin.writer === 'EventList') this.#timeEvent(row, head, lines);
    const site = index.sites.idOf(head.site);
    index.describe(row, LEVELS.indexOf(head.level), FORMATS.indexOf(head.format), tag !== '' && !headless, site);
    index.writeLines(row, lines);
    this.#onRecord(row, lines, head);
  }

  #notePartialTrace(id: number, headless: boolean): void {
    const { state } = this;
    state.hasSplitTrace ||= headless ? state.partialTraces.has(id) : state.partialTraces.get(id) === true;
    if (state.partialTraces.size < MAX_PARTIAL_TRACES) state.partialTraces.set(id, headless);
  }
}

function takesStep(record: OpenRecord, tag: string): boolean {
  return record.tag === tag && (record.headless || !record.ended);
}
