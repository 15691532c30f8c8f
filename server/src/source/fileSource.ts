import fs from 'node:fs';
import { decodeBytes, detectEncoding, wholeLength, type Encoding } from './encoding';
import { CHUNK_SIZE } from './limits';
import { readPieces, type Source } from './source';

const CACHED_CHUNKS = 8;
/** Bytes compared to tell a file that grew from one that was emptied and written again. */
const TAIL_BYTES = 256;
const scratch = Buffer.allocUnsafe(CHUNK_SIZE);

/** `replaced` means truncated or rotated: the file at that path no longer starts with the text that was read. */
export type FileChange = 'none' | 'grown' | 'replaced';

/** A file on disk. Only a table of chunk positions is kept: text is read again when it is needed. */
export class FileSource implements Source {
  /** Whether the text is an unpacked or piped copy, and so not what an editor would find under `name`. */
  readonly isSpooled: boolean;
  readonly #file: number;
  readonly #opened?: fs.BigIntStats;
  readonly #release?: () => void;
  #encoding: Encoding = 'utf8';
  /** Where each chunk starts, in bytes and in characters. The last entries mark the end of the last chunk. */
  readonly #byteStarts: number[] = [0];
  readonly #charStarts: number[] = [0];
  readonly #cache = new Map<number, string>();
  /** The last bytes handed out. `#unfinished` counts the bytes of an incomplete character that followed them. */
  readonly #tail = Buffer.alloc(TAIL_BYTES);
  #tailLength = 0;
  #unfinished = 0;
  #closed = false;

  /** `path` differs from `name` for a spooled stream, whose `release` removes the spool. */
  constructor(
    readonly name: string,
    path: string,
    readonly damage?: string,
    release?: () => void,
  ) {
    this.#file = fs.openSync(path, 'r');
    this.#release = release;
    this.isSpooled = name !== path;
    this.#opened = this.isSpooled ? statsOf(name) : fs.fstatSync(this.#file, { bigint: true });
  }

  get progress(): number {
    return Math.min(1, this.#bytesRead / (fs.fstatSync(this.#file).size || 1));
  }

  get #bytesRead(): number {
    return this.#byteStarts[this.#byteStarts.length - 1];
  }

  /** The first characters, without handing them out. */
  peek(): string {
    const head = this.#bytesAt(0, 8192);
    const { encoding } = detectEncoding(head);
    return decodeBytes(head.subarray(0, wholeLength(head, encoding)), encoding);
  }

  next(): string | undefined {
    if (this.#closed) return undefined;
    if (this.#charStarts.length === 1) {
      const { encoding, markLength } = detectEncoding(this.#bytesAt(0, 256));
      this.#encoding = encoding;
      this.#byteStarts[0] = markLength;
    }
    const bytes = this.#bytesAt(this.#bytesRead, CHUNK_SIZE);
    const length = wholeLength(bytes, this.#encoding);
    this.#unfinished = bytes.length - length;
    if (length === 0) return undefined;
    this.#tailLength = bytes.copy(this.#tail, 0, Math.max(0, length - TAIL_BYTES), length);
    const chunk = decodeBytes(bytes.subarray(0, length), this.#encoding);
    this.#byteStarts.push(this.#bytesRead + length);
    this.#charStarts.push(this.#charStarts[this.#charStarts.length - 1] + chunk.length);
    return chunk;
  }

  /** How the file has changed since `next` last read it. A renamed file is still read until a new one takes its path. */
  change(): FileChange {
    const named = statsOf(this.name);
    if (named && named.ino !== this.#opened?.ino) return 'replaced';
    if (this.isSpooled) return named?.isFile() && named.mtimeNs !== this.#opened?.mtimeNs ? 'replaced' : 'none';
    const tail = this.#bytesAt(this.#bytesRead - this.#tailLength, this.#tailLength);
    if (!tail.equals(this.#tail.subarray(0, this.#tailLength))) return 'replaced';
    return fs.fstatSync(this.#file).size > this.#bytesRead + this.#unfinished ? 'grown' : 'none';
  }

  read(start: number, end: number): string {
    return readPieces(this.#charStarts, (n) => this.#chunk(n), start, end);
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    fs.closeSync(this.#file);
    this.#release?.();
  }

  #chunk(n: number): string {
    let chunk = this.#cache.get(n);
    if (chunk === undefined) {
      if (this.#closed) throw new Error(`${this.name} is no longer open.`);
      const start = this.#byteStarts[n];
      chunk = decodeBytes(this.#bytesAt(start, this.#byteStarts[n + 1] - start), this.#encoding);
      if (this.#cache.size === CACHED_CHUNKS) this.#cache.delete([...this.#cache.keys()][0]);
      this.#cache.set(n, chunk);
    }
    return chunk;
  }

  #bytesAt(position: number, length: number): Buffer {
    return scratch.subarray(0, fs.readSync(this.#file, scratch, 0, length, position));
  }
}

/** Undefined if the file is missing or cannot be reached. */
export function statsOf(name: string): fs.BigIntStats | undefined {
  try {
    return fs.statSync(name, { bigint: true });
  } catch {
    return undefined;
  }
}
