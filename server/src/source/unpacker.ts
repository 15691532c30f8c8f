import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Budget } from './budget';
import { bytesAt, rangeOf, type Bytes, type Content } from './bytes';
import type { Spool } from './spool';

const READ_SIZE = 256 * 1024;

/** Packed data is cut or corrupt from here on. What came before is still evidence. */
export class DamageError extends Error {}

/** The files in an archive, under the names that it gives them. `damage` says why the list may be incomplete. */
export interface Listing {
  entries: (Content & { name: string })[];
  links: Link[];
  damage?: string;
}

export interface Link {
  name: string;
  /** From the link's own folder, unless it starts with a slash. */
  target: string;
}

/** Moves the bytes while one file is unpacked: within its budget, with progress, and until it is cancelled. */
export class Unpacker {
  readonly #spool: Spool;
  readonly #signal?: AbortSignal;
  readonly #onRead?: (total: number) => void;
  #bytesRead = 0;

  /** `onRead` is called with the number of packed bytes that have been read. */
  constructor(
    readonly budget: Budget,
    spool: Spool,
    signal?: AbortSignal,
    onRead?: (total: number) => void,
  ) {
    this.#spool = spool;
    this.#signal = signal;
    this.#onRead = onRead;
  }

  /** Reads packed bytes from start to end, and lets other work run in between. */
  async *chunksOf(bytes: Bytes): AsyncIterable<Buffer> {
    for (let position = 0, { size } = bytes; position < size; position += READ_SIZE) {
      await nextTurn(undefined, { signal: this.#signal });
      const chunk = bytesAt(bytes, position, Math.min(READ_SIZE, size - position));
      this.#bytesRead += chunk.length;
      this.#onRead?.(this.#bytesRead);
      yield chunk;
    }
  }

  /** Writes chunks to the spool, and passes each to `inspect`. Either may throw `DamageError`. */
  async store(chunks: AsyncIterable<Buffer>, inspect?: (chunk: Buffer) => unknown): Promise<Content> {
    const start = this.#spool.size;
    const damage = await damageIn(chunks, (chunk) => {
      this.#signal?.throwIfAborted();
      this.budget.addWritten(chunk.length);
      this.#spool.append(chunk);
      return inspect?.(chunk);
    });
    return { bytes: rangeOf(this.#spool, start), damage };
  }
}

/** Passes each chunk to `use` until a `DamageError` is thrown, and returns that error's message. */
export async function damageIn(
  chunks: AsyncIterable<Buffer>,
  use: (chunk: Buffer) => unknown,
): Promise<string | undefined> {
  try {
    for await (const chunk of chunks) await use(chunk);
    return undefined;
  } catch (error) {
    if (error instanceof DamageError) return error.message;
    throw error;
  }
}
