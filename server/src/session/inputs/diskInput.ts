import type { ScanOptions } from '../../log/log';
import { ObservedLog } from '../../observe/observedLog';
import { looksBinary } from '../../source/encoding';
import { FileSource, type FileChange } from '../../source/fileSource';
import { openSource } from '../../source/openSource';
import { UnreadableLogError } from '../../source/source';
import type { LogInput } from './logInput';

/** The part of a gzipped log's progress bar that is given to unpacking. */
const UNPACKING_SHARE = 0.4;

/** Reads a file from disk. A later scan reads only the new bytes, unless the file was truncated or rotated. */
export class DiskInput implements LogInput {
  readonly #path: string;
  readonly #onReplaced?: (path: string) => void;
  #log?: ObservedLog;
  #isKnownLog = false;

  /** `onReplaced` is called when the file was truncated or rotated, and so is read again from its start. */
  constructor(path: string, onReplaced?: (path: string) => void) {
    this.#path = path;
    this.#onReplaced = onReplaced;
  }

  async scan(options: ScanOptions): Promise<ObservedLog> {
    if (!this.#isKnownLog) {
      this.#log = await readLog(this.#path, options);
      this.#isKnownLog = true;
      return this.#log;
    }
    if (this.#log && this.#change() === 'replaced') {
      this.close();
      this.#onReplaced?.(this.#path);
    }
    // Do not use `readLog` here. It rejects an empty file, but a newly rotated log is empty and must still be watched.
    const log = (this.#log ??= new ObservedLog(await openSource(this.#path, options)));
    await log.scan(options);
    return log;
  }

  hasChanged(): boolean {
    return this.#isKnownLog && this.#change() !== 'none';
  }

  close(): void {
    this.#log?.source.close();
    this.#log = undefined;
  }

  #change(): FileChange {
    const source = this.#log?.source;
    try {
      return source instanceof FileSource ? source.change() : 'replaced';
    } catch {
      // The attempt to open the file again will report what is wrong.
      return 'replaced';
    }
  }
}

/** Opens and scans a file. Throws `UnreadableLogError` if it cannot be read or is not a log. */
async function readLog(path: string, options: ScanOptions): Promise<ObservedLog> {
  let unpacked = 0;
  const onUnpacking = (share: number): void => options.onProgress?.((unpacked = share * UNPACKING_SHARE));
  const source = await openSource(path, { ...options, onUnpacking });
  try {
    if (looksBinary(source.peek())) throw new UnreadableLogError(path, 'it is a binary file, not a log');
    const log = new ObservedLog(source);
    await log.scan({ ...options, onProgress: (share) => options.onProgress?.(unpacked + share * (1 - unpacked)) });
    const reason = log.whyNoLog();
    if (reason) throw new UnreadableLogError(path, reason);
    return log;
  } catch (error) {
    source.close();
    throw error;
  }
}
