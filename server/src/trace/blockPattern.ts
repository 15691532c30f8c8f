import { byteSet, DIGITS, wordsOf, type Latin1Chunk, type Words } from '../log/latin1Chunk';
import { timeOfDay } from '../log/time';
import { detach } from '../util/strings';
import { parseTrace, placeInTime } from './parseTrace';
import type { Span, Step, Trace } from './trace';
import { traceFields } from './traceFields';

export const UUID_CHARS = 36;
const CLOCK_CHARS = '15:04:05.000'.length;
/** Fields that differ from request to request, and play no part in the diagnosis but to join records. */
const ID_KEYS = new Set(['audit-id', 'UID']);
const COUNT_KEYS = new Set(['len', 'size', 'resourceVersion']);
const UUID = /^[\da-f-]{36}$/;
const IN_UUID = byteSet('0123456789abcdef-');
const IN_GO_DURATION = byteSet('0123456789.hmsµ');
const HEADER_END = /\(\d\d-[A-Z][a-z]{2}-\d{4} (\d\d:\d\d:\d\d\.\d{3}\) \(total time: \d{1,9}ms\):)$/;
const ITEM_TIMING = /^\d{1,9}ms \(/;

/** What varies, and where it stood in the block that was learnt. */
interface Blank {
  kind: 'traceId' | 'auditId' | 'uuid' | 'count' | 'duration' | 'clock' | 'endDuration';
  start: number;
  end: number;
  /** Whose duration or clock it is. */
  item: Step | Span;
}

/** Fixed text, and the blank after it. */
interface Part {
  words: Words;
  length: number;
  blank: Blank | undefined;
}

/**
 * A well-formed Trace block with blanks for its ids and times: a client that renews its lease through a stall leaves
 * the same block again and again. What the block means is the parser's business. A pattern only fills in the numbers.
 */
export class BlockPattern {
  /** Has the times of the last block that matched. Its texts and offsets are those of the block that was learnt. */
  readonly trace: Trace;
  /** Of the last block that matched. */
  auditId = '';
  readonly #parts: Part[] = [];
  readonly #clocked: (Step | Span)[];
  readonly #midnight: number;

  /** Undefined for a block that has a time in any form but today's. */
  static of(block: string): BlockPattern | undefined {
    const message = detach(block);
    const trace = parseTrace(message);
    const blanks = trace && blanksOf(message, trace);
    return blanks && new BlockPattern(message, trace, blanks);
  }

  private constructor(message: string, trace: Trace, blanks: Blank[]) {
    this.trace = trace;
    const [started, ...clocks] = blanks.filter(({ kind }) => kind === 'clock');
    this.#clocked = clocks.map(({ item }) => item);
    this.#midnight = trace.started - timeOfDay(message, started.start);
    let from = 0;
    for (const blank of [...blanks, undefined]) {
      const text = blank ? message.slice(from, blank.start) : `${message.slice(from)}\n`;
      this.#parts.push({ words: wordsOf(text) as Words, length: text.length, blank });
      from = blank?.end ?? 0;
    }
  }

  /** If the block whose tag is at `start` fits, takes its times and returns its end; else 0. */
  match(chunk: Latin1Chunk, start: number): number {
    const { trace } = this;
    const idStart = start + 'Trace['.length;
    const idLength = chunk.runEnd(idStart, DIGITS, 20) - idStart;
    let auditId = -1;
    let at = start;
    for (let n = 0; n < this.#parts.length; n++) {
      const { words, length, blank } = this.#parts[n];
      if (!chunk.holds(at, words, length)) return 0;
      const from = (at += length);
      switch (blank?.kind) {
        case 'traceId':
          if (chunk.repeats(at, idStart, idLength)) at += idLength;
          break;
        case 'auditId':
        case 'uuid':
          at =
            auditId >= 0 && chunk.repeats(at, auditId, UUID_CHARS)
              ? at + UUID_CHARS
              : chunk.runEnd(at, IN_UUID, UUID_CHARS);
          if (at < from + UUID_CHARS) return 0;
          if (blank.kind === 'auditId') auditId = from;
          break;
        case 'count':
          at = chunk.runEnd(at, DIGITS, 20);
          break;
        case 'duration':
          at = chunk.runEnd(at, DIGITS, 9);
          blank.item.duration = chunk.numberIn(from, at);
          break;
        case 'clock': {
          const time = chunk.clockAt(at);
          if (time >= 0) at += CLOCK_CHARS;
          if (blank.item === trace.root) trace.started = this.#midnight + time;
          else blank.item.start = time;
          break;
        }
        case 'endDuration':
          at = chunk.runEnd(at, IN_GO_DURATION, 30);
      }
      if (blank && at === from) return 0;
    }
    this.auditId = auditId < 0 ? '' : chunk.text.slice(auditId, auditId + UUID_CHARS);
    placeInTime(trace, this.#clocked);
    return at - 1;
  }
}

function blanksOf(message: string, { id, root, lines, started }: Trace): Blank[] | undefined {
  const blanks: Blank[] = [];
  const add = (kind: Blank['kind'], start: number, length: number, item: Step | Span = root): void => {
    blanks.push({ kind, start, end: start + length, item });
  };
  const [header, last] = [lines[0], lines[lines.length - 1]];
  const headerEnd = HEADER_END.exec(message.slice(0, header.end))?.[1];
  const auditId = traceFields(root).find(({ key }) => key === 'audit-id');
  const hasUsualId = auditId ? auditId.value === '' || UUID.test(auditId.value) : !root.fields.includes('audit-id:');
  if (!headerEnd || Number.isNaN(started) || !hasUsualId) return undefined;
  add('clock', header.end - headerEnd.length, CLOCK_CHARS);

  for (const line of lines) {
    const { item } = line;
    add('traceId', line.start + 'Trace['.length, id.length);
    if (line === last) break;
    if (!item) return undefined;
    const { start, end } = item.durationText;
    add('duration', start, end - start - 'ms'.length, item);
    if (item !== root && !ITEM_TIMING.test(message.slice(start, line.end))) return undefined;
    if (item !== root) add('clock', end + ' ('.length, CLOCK_CHARS, item);

    for (const { key, value, valueStart } of traceFields(item)) {
      const isAuditId = valueStart === auditId?.valueStart;
      if (ID_KEYS.has(key) && UUID.test(value)) add(isAuditId ? 'auditId' : 'uuid', valueStart, value.length);
      if (COUNT_KEYS.has(key) && /^\d{1,20}$/.test(value)) add('count', valueStart, value.length);
    }
  }
  for (const { index, 0: duration } of message.slice(last.contentStart).matchAll(/(?<=\[)[^\]]+/g))
    add('endDuration', last.contentStart + index, duration.length);
  return blanks.sort((a, b) => a.start - b.start);
}
