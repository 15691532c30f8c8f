import { firstIndex } from '../util/search';
import { CHUNK_SIZE } from './limits';

/** Text that is handed to the scanner once, in chunks, and can be read again. Offsets count UTF-16 units. */
export interface Source {
  /** The path or URI, as the user gave it. */
  readonly name: string;
  /** The share of the text handed out so far, from 0 to 1. */
  readonly progress: number;
  /** Why some of the text is missing, if it is. */
  readonly damage?: string;
  /** The next chunk. After `undefined` there may be more later, if the text grows. */
  next(): string | undefined;
  /** Text that `next` has already handed out. */
  read(start: number, end: number): string;
  close(): void;
}

/** Input that cannot be analysed. Its message names the file and the cause. */
export class UnreadableLogError extends Error {
  constructor(
    readonly path: string,
    readonly reason: string,
  ) {
    super(`${path}: ${reason}`);
  }
}

/** Reads across the pieces of a text. `starts` has where each begins, and then where the last ends. */
export function readPieces(starts: number[], piece: (n: number) => string, start: number, end: number): string {
  let text = '';
  for (let n = firstIndex(starts.length, (i) => starts[i] > start) - 1; n < starts.length - 1 && starts[n] < end; n++) {
    text += piece(n).slice(Math.max(0, start - starts[n]), end - starts[n]);
  }
  return text;
}

/** Text held in memory, such as an open document. */
export class TextSource implements Source {
  #pieces: string[] = [];
  #starts = [0];
  #handedOut = 0;
  readonly #chunkSize: number;

  constructor(
    readonly name: string,
    text: string,
    chunkSize: number = CHUNK_SIZE,
  ) {
    this.append(text);
    this.#chunkSize = chunkSize;
  }

  get progress(): number {
    return this.#handedOut / (this.#length || 1);
  }

  get #length(): number {
    return this.#starts[this.#pieces.length];
  }

  append(text: string): void {
    this.#starts.push(this.#length + text.length);
    this.#pieces.push(text);
  }

  /** Takes a newer text if it only adds to the end. After any other edit the log must be scanned afresh. */
  extendTo(text: string): boolean {
    if (this.#pieces.some((piece, n) => text.slice(this.#starts[n], this.#starts[n + 1]) !== piece)) return false;
    this.#pieces = [text];
    this.#starts = [0, text.length];
    return true;
  }

  next(): string | undefined {
    const chunk = this.read(this.#handedOut, this.#handedOut + this.#chunkSize);
    this.#handedOut += chunk.length;
    return chunk || undefined;
  }

  read(start: number, end: number): string {
    return readPieces(this.#starts, (n) => this.#pieces[n], start, end);
  }

  close(): void {
    // Nothing is held but memory.
  }
}
