import { detach } from './strings';

const HASHED_CHARS = 150;
const STRIDE = 5;
/** In a longer text, every other character of the start counts as well. */
const HASHED_AT_START = 60;
/** Texts that the hash cannot tell apart must not make a search long. */
const MAX_PER_HASH = 8;

/** Looks at every fifth character near the end, where texts in a log differ most. A `Map` would hash them all. */
function hashOf(text: string, from: number, to: number): number {
  let hash = to - from;
  const least = Math.max(from, to - HASHED_CHARS);
  for (let at = to - 1; at >= least; at -= STRIDE) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  for (let at = Math.min(least, from + HASHED_AT_START); at > from; at -= 2)
    hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash & 0x3fffffff;
}

/** A cache by text, of bounded size. When it is full, new texts are not stored. */
export class TextMemo<T> {
  readonly #byHash = new Map<number, { text: string; value: T }[]>();
  #room: number;

  constructor(capacity: number) {
    this.#room = capacity;
  }

  get(text: string): T | undefined {
    const alike = this.#byHash.get(hashOf(text, 0, text.length));
    if (alike) for (const known of alike) if (known.text === text) return known.value;
    return undefined;
  }

  set(text: string, value: T): T {
    const hash = hashOf(text, 0, text.length);
    const alike = this.#byHash.get(hash) ?? [];
    if (alike.length < MAX_PER_HASH && this.#room-- > 0)
      this.#byHash.set(hash, [...alike, { text: detach(text), value }]);
    return value;
  }
}
