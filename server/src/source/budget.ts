import { formatCount } from '../util/wording';
import { MAX_ARCHIVE_ENTRIES, MAX_ARCHIVE_RATIO, MAX_UNPACKED_BYTES, MIN_ARCHIVE_ALLOWANCE } from './limits';

/** Holds one file, with all that is nested in it, to the limits. Each method throws the reason for refusing the file. */
export class Budget {
  readonly #maxBytes: number;
  #entries = 0;
  /** The sizes that entries claim allow an early refusal. They may be false, so written bytes are counted as well. */
  #claimedBytes = 0;
  #writtenBytes = 0;

  /** `archiveSize` is left out for a file that is no archive. */
  constructor(archiveSize: number = Infinity) {
    this.#maxBytes = Math.min(MAX_UNPACKED_BYTES, Math.max(MIN_ARCHIVE_ALLOWANCE, archiveSize * MAX_ARCHIVE_RATIO));
  }

  /** Checks that `count` more entries would fit. */
  expectEntries(count: number): void {
    if (this.#entries + count > MAX_ARCHIVE_ENTRIES)
      throw new Error(`it has more than the limit of ${formatCount(MAX_ARCHIVE_ENTRIES)} entries`);
  }

  addEntry(claimedSize: number): void {
    this.expectEntries(1);
    this.#entries++;
    this.#checkSize((this.#claimedBytes += claimedSize));
  }

  addWritten(size: number): void {
    this.#checkSize((this.#writtenBytes += size));
  }

  #checkSize(size: number): void {
    if (size > MAX_UNPACKED_BYTES)
      throw new Error(`it expands past the limit of ${MAX_UNPACKED_BYTES / 1024 ** 3} GiB`);
    if (size > this.#maxBytes) throw new Error(`it expands past the limit of ${MAX_ARCHIVE_RATIO} times its size`);
  }
}
