import { once } from 'node:events';
import { extract, type Header } from 'tar-stream';
import type { Budget } from './budget';
import { rangeOf, type Bytes, type Content } from './bytes';
import { gunzip } from './gzip';
import { DamageError, damageIn, type Link, type Listing, type Unpacker } from './unpacker';

const BLOCK = 512;
const TRUNCATED = 'the tar data is truncated';
const NO_FILES = new Set(['directory', 'block-device', 'character-device', 'fifo']);

/** Lists a tar archive. Its entries are read where they lie. */
export async function readTar(bytes: Bytes, unpacker: Unpacker): Promise<Listing> {
  const headers = new TarHeaders(unpacker.budget);
  const damage = await damageIn(unpacker.chunksOf(bytes), (chunk) => headers.write(chunk));
  return headers.list({ bytes, damage });
}

/** Reads the headers while it unpacks, so that an archive past the limits is refused before it fills the disk. */
export async function readGzippedTar(bytes: Bytes, unpacker: Unpacker): Promise<Listing> {
  const headers = new TarHeaders(unpacker.budget);
  return headers.list(await unpacker.store(gunzip(unpacker.chunksOf(bytes)), (chunk) => headers.write(chunk)));
}

/** Finds where the files lie in tar data. */
class TarHeaders {
  readonly #parser = extract();
  readonly #closed = new Promise<void>((resolve) => this.#parser.on('close', resolve));
  readonly #files: (Pick<Header, 'name' | 'size' | 'type'> & { start: number })[] = [];
  readonly #links: Link[] = [];
  /** Where the data of the last entry ends. */
  #end = 0;
  #failure?: Error;

  constructor(budget: Budget) {
    this.#parser.on('error', () => (this.#failure ??= new DamageError('the tar data is corrupt')));
    this.#parser.on('entry', ({ name, size, type, linkname }, data, next) => {
      try {
        budget.addEntry(size);
      } catch (error) {
        return next((this.#failure = error as Error));
      }
      const start = data.offset + BLOCK;
      this.#end = type === 'directory' ? start : start + size;
      if (type === 'symlink' || type === 'link')
        this.#links.push({ name, target: `${type === 'link' ? '/' : ''}${linkname ?? ''}` });
      else if (!NO_FILES.has(type) && !name.endsWith('/')) this.#files.push({ name, size, type, start });
      data.on('end', () => next()).resume();
    });
  }

  /** Throws `DamageError`, or the budget's refusal. */
  async write(chunk: Buffer): Promise<void> {
    // An error ends the wait, and has been stored by then.
    if (!this.#failure && !this.#parser.write(chunk)) await once(this.#parser, 'drain').catch(() => undefined);
    if (this.#failure) throw this.#failure;
  }

  /** `bytes` are those that were written. */
  async list({ bytes, damage }: Content): Promise<Listing> {
    this.#parser.end(undefined);
    await this.#closed;
    if (this.#failure && !(this.#failure instanceof DamageError)) throw this.#failure;
    // A whole archive ends with an empty block.
    const isCut = bytes.size < Math.ceil(this.#end / BLOCK) * BLOCK + BLOCK;
    const reason = damage ?? (isCut ? TRUNCATED : this.#failure?.message);
    const entries = this.#files.map(({ name, size, type, start }) =>
      type === 'file' || type === 'contiguous-file'
        ? { name, bytes: rangeOf(bytes, start, size), damage: start + size > bytes.size ? reason : undefined }
        : { name, bytes: rangeOf(bytes, start, 0), damage: 'it is a sparse file or another special kind of tar entry' },
    );
    return { entries, links: this.#links, damage: reason };
  }
}
