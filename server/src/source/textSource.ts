import { CHUNK_SIZE } from './limits';
import { readPieces, type Source } from './source';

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
