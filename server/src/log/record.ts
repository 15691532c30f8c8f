import { firstIndex } from '../util/search';
import { Escape, rawOffsets } from './escapes';
import { fieldValue, jsonFields, textFields, textSummary, type Field } from './fields';
import type { Head } from './head';
import { textOf, type Line } from './line';
import type { Phrase } from './phrase';
import { PositionMap } from './positionMap';
import { traceTag } from './traceMarks';

/** A record's text and its parts. It is made on demand and keeps a chunk of the file alive, so do not store it. */
export class LogRecord {
  /** As the program wrote it: unwrapped, its lines joined by `\n`. All offsets are in this text unless they say not. */
  readonly text: string;
  /** What follows the header. With `head.members` it is the message alone, unquoted, so use `textOffset` for a place in it. */
  readonly message: string;
  readonly #lines: Line[];
  #map?: PositionMap;
  #fields?: Field[];
  #summary?: string;
  #messageOffsets?: Uint32Array;

  constructor(
    readonly index: number,
    lines: Line[],
    readonly head: Head,
  ) {
    this.#lines = lines;
    this.text = lines.length === 1 ? textOf(lines[0]) : lines.map(textOf).join('\n');
    this.message = head.message?.value ?? this.text.slice(head.messageStart);
  }

  /** Takes offsets in `text` to the file's lines and columns, and back. */
  get map(): PositionMap {
    return (this.#map ??= new PositionMap(this.#lines));
  }

  /** Of a klog record that has one line. */
  get phrase(): Phrase | undefined {
    return this.#lines.length === 1 ? this.head.phrase : undefined;
  }

  /** Whether it is a Trace block, or a part of one. */
  get isTrace(): boolean {
    return traceTag(this.message, 0) !== '';
  }

  /** The `key=value` pairs, `head.members`, or an object's own members. A trace's fields are the trace parser's. */
  get fields(): Field[] {
    if (this.head.format === 'object') return (this.#fields ??= jsonFields(this.text));
    return (this.#fields ??= this.head.members ?? (this.isTrace ? [] : textFields(this.text, this.head.messageStart)));
  }

  field(key: string): string | undefined {
    // A text without the key need not be parsed.
    if (!this.#fields && !this.head.members && !this.text.includes(key)) return undefined;
    return fieldValue(this.fields, key);
  }

  /** The message without its pairs and quotes. */
  get summary(): string {
    return (this.#summary ??= this.head.members ? this.message : textSummary(this.message));
  }

  /** The offset in `text` of an offset in `message`. */
  textOffset(messageOffset: number): number {
    const offsets = this.#quotedOffsets();
    return this.head.messageStart + (offsets?.[Math.min(messageOffset, offsets.length - 1)] ?? messageOffset);
  }

  /** The offset in `message` of an offset in `text`; negative before the message. */
  messageOffset(textOffset: number): number {
    const offset = textOffset - this.head.messageStart;
    const offsets = this.#quotedOffsets();
    return offsets && offset >= 0 ? firstIndex(offsets.length, (n) => offsets[n] > offset) - 1 : offset;
  }

  #quotedOffsets(): Uint32Array | undefined {
    const { message } = this.head;
    if (!message?.quoted) return undefined;
    return (this.#messageOffsets ??= rawOffsets(
      this.text.slice(message.valueStart, message.valueEnd),
      Escape.backslash,
    ));
  }
}
