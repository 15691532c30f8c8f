import { statsOf } from '../../source/diskFile';
import type { UnreadableLogError } from '../../source/source';

/** The pause before another read doubles each time that a file is still no log. */
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;
/** Each read starts from the beginning, so a large file also gets a second's pause for each megabyte. */
const BYTES_PER_MS = 1000;

/** What a file looks like from outside. Undefined if it is missing or is no regular file. */
type FileState = { size: number; stamp: string } | undefined;

export function stateOf(path: string): FileState {
  const stats = statsOf(path);
  if (!stats?.isFile()) return undefined;
  return { size: Number(stats.size), stamp: `${stats.ino} ${stats.size} ${stats.ctimeNs}` };
}

/** A file of a set that was no log when it was read. It may become one, as an empty file does. */
export class SkippedFile {
  readonly #path: string;
  readonly #state: FileState;
  readonly #retries: number;
  readonly #pausedUntil: number;

  /** `state` must be from before the read, so that a write during the read counts as a change. */
  constructor(
    path: string,
    state: FileState,
    readonly error: UnreadableLogError,
    earlier: SkippedFile | undefined,
  ) {
    this.#path = path;
    this.#state = state;
    this.#retries = earlier ? earlier.#retries + 1 : 0;
    const backOff = Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * (2 ** this.#retries - 1));
    this.#pausedUntil = performance.now() + backOff + (state?.size ?? 0) / BYTES_PER_MS;
  }

  /** Whether the file has changed and its pause is over. Does not open it. */
  isWorthReading(): boolean {
    if (performance.now() < this.#pausedUntil) return false;
    const state = stateOf(this.#path);
    return state !== undefined && state.stamp !== this.#state?.stamp;
  }
}
