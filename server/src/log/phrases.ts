import { detach } from '../util/strings';
import { hashOf, hashOfBytes, MAX_PER_HASH } from '../util/textMemo';
import { wordsOf, type Latin1Chunk, type Words } from './latin1Chunk';

/** A klog line from its source on, `file.go:42] message`, that is known to hold one record's start and no more. */
export interface Phrase {
  /** From 1. */
  id: number;
  text: string;
  words: Words | undefined;
  site: string;
  siteId: number;
  /** The phrase that came next last time, which is the first guess for this time. */
  successor: Phrase | undefined;
}

const MAX_PHRASE_CHARS = 1000;
const MAX_PHRASES = 20_000;
/** A site that never repeats itself must not fill the table. */
const MAX_PER_SITE = 500;

/** Logs repeat themselves. What was worked out about a line serves for every line that differs only in its time. */
export class Phrases {
  readonly #byHash = new Map<number, Phrase[]>();
  readonly #perSite = new Map<number, number>();
  #count = 0;

  find(text: string, from: number, to: number): Phrase | undefined {
    const alike = to - from > MAX_PHRASE_CHARS ? undefined : this.#byHash.get(hashOf(text, from, to));
    if (alike === undefined) return undefined;
    const sought = text.slice(from, to);
    for (const phrase of alike) if (phrase.text === sought) return phrase;
    return undefined;
  }

  findBytes(chunk: Latin1Chunk, from: number, to: number): Phrase | undefined {
    const alike = to - from > MAX_PHRASE_CHARS ? undefined : this.#byHash.get(hashOfBytes(chunk.bytes, from, to));
    if (alike === undefined) return undefined;
    for (const phrase of alike)
      if (phrase.words && phrase.text.length === to - from && chunk.holds(from, phrase.words, to - from)) return phrase;
    return undefined;
  }

  hasRoomFor(length: number, siteId: number): boolean {
    return length <= MAX_PHRASE_CHARS && this.#count < MAX_PHRASES && (this.#perSite.get(siteId) ?? 0) < MAX_PER_SITE;
  }

  add(text: string, siteId: number, site: string): Phrase | undefined {
    const hash = hashOf(text, 0, text.length);
    const alike = this.#byHash.get(hash) ?? [];
    if (alike.length >= MAX_PER_HASH) return undefined;
    const phrase = {
      id: ++this.#count,
      text: detach(text),
      words: wordsOf(text),
      site,
      siteId,
      successor: undefined,
    };
    this.#byHash.set(hash, [...alike, phrase]);
    this.#perSite.set(siteId, (this.#perSite.get(siteId) ?? 0) + 1);
    return phrase;
  }
}
