import { detach } from './strings';
import { hashOf, LONGEST_HASHED } from './textHash';

/** A text has this many places in which it may be kept. A new text pushes out the oldest of them. */
const PLACES = 4;

interface Kept<T> {
  text: string;
  scope: string;
  value: T;
}

/**
 * A cache by text, of fixed size, in which new texts push out old ones. A text is kept only when it comes for the
 * second time, so texts that never repeat cost little and push nothing out.
 */
export class TextMemo<T> {
  readonly #hashes: Int32Array;
  readonly #kept: (Kept<T> | undefined)[];
  /** The hashes of recent texts that were not found. */
  readonly #missed: Int32Array;
  /** By place, the place of the text that came next. Texts tend to come in the same order, and a guess needs no hash. */
  readonly #successors: Int32Array;
  #last = 0;

  constructor(capacity: number) {
    // A power of two lets a hash be cut to a place without a division.
    const size = PLACES * 2 ** Math.ceil(Math.log2(capacity / PLACES));
    this.#hashes = new Int32Array(size);
    this.#kept = new Array<undefined>(size).fill(undefined);
    this.#successors = new Int32Array(size);
    this.#missed = new Int32Array(2 * size);
  }

  /** The value kept for `text`, or else that of `compute`. Equal texts in different scopes have their own values. */
  recall(text: string, compute: (text: string) => T, scope: string = ''): T {
    const guess = this.#successors[this.#last];
    const guessed = this.#kept[guess];
    if (guessed !== undefined && guessed.text === text && guessed.scope === scope) {
      this.#last = guess;
      return guessed.value;
    }
    if (text.length + scope.length > LONGEST_HASHED) return compute(text);
    const hash = hashOf(text);
    const first = hash & (this.#hashes.length - PLACES);
    for (let place = first; place < first + PLACES; place++) {
      const kept = this.#hashes[place] === hash ? this.#kept[place] : undefined;
      if (kept === undefined || kept.text !== text || kept.scope !== scope) continue;
      this.#last = this.#successors[this.#last] = place;
      return kept.value;
    }
    const value = compute(text);
    const miss = hash & (this.#missed.length - 1);
    if (this.#missed[miss] === hash) this.#keep(first, hash, { text: detach(text), scope: detach(scope), value });
    else this.#missed[miss] = hash;
    return value;
  }

  #keep(first: number, hash: number, kept: Kept<T>): void {
    for (let place = first + PLACES - 1; place > first; place--) {
      this.#hashes[place] = this.#hashes[place - 1];
      this.#kept[place] = this.#kept[place - 1];
    }
    this.#hashes[first] = hash;
    this.#kept[first] = kept;
  }
}
