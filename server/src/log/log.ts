import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Position } from '../protocol/common';
import type { Source } from '../source/source';
import { firstIndex } from '../util/search';
import { Clock } from './clock';
import type { Wrapping } from './formats/wrapping';
import { FORMATS, LEVELS, type Format, type Level } from './head';
import { movedHead, readHead } from './headers/readHead';
import { readYaml } from './headers/yaml';
import { textOf } from './line';
import type { Loss } from './loss';
import { LogRecord } from './record';
import { RecordIndex } from './recordIndex';
import { Scanner, type Layout } from './scanner';

export interface ScanListener {
  /** Called once a record is complete. Interleaved writers' records may come a little out of order. */
  onRecord(record: LogRecord, index: RecordIndex): void;
  /** Returns a function that forgets the records reported from now on: they were read from an unfinished end. */
  checkpoint(): () => void;
}

export interface ScanOptions {
  signal?: AbortSignal;
  onProgress?: (share: number) => void;
}

/** How long scanning may keep other work waiting. */
const SLICE_MS = 12;
/** How far from its header's row a line of an interleaved record is sought. */
const NEARBY_RECORDS = 200;

/** One source's records, by their number. */
export class Log {
  readonly index = new RecordIndex();
  readonly clock: Clock;
  readonly #scanner: Scanner;
  readonly #listener: ScanListener;
  #reopeners: (() => void)[] = [];

  constructor(
    readonly source: Source,
    listener: ScanListener,
    now: number = Date.now(),
  ) {
    this.clock = new Clock(this.index, now);
    this.#listener = listener;
    this.#scanner = new Scanner(this.index, this.clock, (row, lines, head) =>
      listener.onRecord(new LogRecord(row, lines, head), this.index),
    );
  }

  /**
   * Scans the text that is new since the last call, and says whether there was any. Records may be read once it has
   * resolved. It rejects when cancelled, and a later call goes on from there. Calls must not overlap.
   */
  async scan({ signal, onProgress }: ScanOptions = {}): Promise<boolean> {
    let sliceEnd = performance.now() + SLICE_MS;
    for (let chunk; (chunk = this.source.next()) !== undefined;) {
      for (const reopen of this.#reopeners.splice(0)) reopen();
      this.#scanner.feed(chunk);
      if (performance.now() < sliceEnd) continue;
      onProgress?.(this.source.progress);
      await nextTurn();
      signal?.throwIfAborted();
      sliceEnd = performance.now() + SLICE_MS;
    }
    if (this.#reopeners.length > 0) return false;
    this.#reopeners = [
      this.#listener.checkpoint(),
      this.index.checkpoint(),
      this.clock.checkpoint(),
      this.#scanner.flush(),
    ];
    return true;
  }

  get count(): number {
    return this.index.count;
  }

  get layout(): Layout {
    return this.#scanner.layout;
  }

  get isWrapped(): boolean {
    return this.#scanner.isWrapped;
  }

  /** Set if a terminal has broken the file's lines. */
  get hardWrapping(): Wrapping | undefined {
    return this.#scanner.hardWrapping;
  }

  get losses(): Loss[] {
    return this.#scanner.losses;
  }

  get cutLines(): number[] {
    return this.#scanner.cutLines;
  }

  /** Reads a record's text again. What the index holds is cheaper through the methods below. */
  record(record: number): LogRecord {
    const lines = this.index.readLines(record, this.source);
    const [first, level, format] = [textOf(lines[0]), this.level(record), this.format(record)];
    const isYaml = (format === 'json' || format === 'audit') && first[0] !== '{';
    const own = (isYaml ? readYaml(lines.map(textOf).join('\n')) : undefined) ?? readHead(first);
    const isMoved = format === 'klog' && own.format !== 'klog';
    return new LogRecord(record, lines, isMoved ? movedHead(level, this.site(record)) : { ...own, level, format });
  }

  /** On the log's own clock. A record without a time has that of the one before it, or NaN. */
  time(record: number): number {
    return this.index.time.get(record);
  }

  level(record: number): Level {
    return LEVELS[this.index.level.get(record)];
  }

  format(record: number): Format {
    return FORMATS[this.index.format.get(record)];
  }

  isTrace(record: number): boolean {
    return this.index.trace.get(record) > 0;
  }

  /** `file.go:42`, or empty. */
  site(record: number): string {
    return this.index.sites.values[this.index.site.get(record)];
  }

  /** The pod or section that the record is from, where the file holds several; else empty. */
  writer(record: number): string {
    return this.index.writers.values[this.index.writer.get(record)];
  }

  /** Where the record's header starts in the file. */
  position(record: number): Position {
    return { line: this.index.first.line.get(record), character: this.index.first.column.get(record) };
  }

  /** The first record that starts at or after a position; `count` if none does. */
  firstRecordFrom({ line, character }: Position): number {
    return firstIndex(this.count, (record) => {
      const start = this.index.first.line.get(record);
      return start > line || (start === line && this.index.first.column.get(record) >= character);
    });
  }

  /** The record at a position, and the offset in its text. A position in a line's wrapper counts as that line's start. */
  locate(position: Position): { record: LogRecord; offset: number } | undefined {
    const next = this.firstRecordFrom({ ...position, character: position.character + 1 });
    let onSameLine: { record: LogRecord; offset: number } | undefined;
    for (let step = 0; step < NEARBY_RECORDS; step++) {
      // The record before the position, the one after it, then earlier ones.
      const row = step === 0 ? next - 1 : step === 1 ? next : next - step;
      if (row < 0 || row >= this.count) continue;
      const [first, last] = this.index.lineSpan(row);
      if (position.line < first || position.line > last) continue;
      const record = this.record(row);
      const offset = record.map.offsetAt(position);
      if (offset !== undefined) return { record, offset };
      const lineStart = record.map.offsetOfLine(position.line);
      if (lineStart !== undefined) onSameLine ??= { record, offset: lineStart };
    }
    return onSameLine;
  }
}
