import type { Assembler } from './assembler';
import type { Clock } from './clock';
import { levelOfLetter } from './headers/klog';
import { Latin1Chunk, wordsOf, type Words } from './latin1Chunk';
import type { ShortCut, SplitterState } from './lineSplitter';
import type { Phrase } from './phrases';
import type { RecordIndex } from './recordIndex';
import type { Unwrapper } from './unwrapper';

export interface LaneListener {
  /** A record whose phrase has been seen before. Returns false if the phrase is not enough to go by. */
  onRepeat(row: number, phrase: number, level: number): boolean;
  /** If the block whose tag is at `start` differs from an earlier one only in ids and times, its end; else 0. */
  knownBlockEnd(chunk: Latin1Chunk, start: number): number;
  /** The block that was last asked about, known or not, once it is in the index. Returns its number of lines. */
  onBlock(row: number, time: number, chunk: Latin1Chunk, start: number, end: number): number;
}

/** The rest of a line, if nothing in it could start another record, end a block or be a control character. */
const PLAIN_REST = String.raw`[!-\xff]*(?: (?![IWEF]\d|Trace\[|\{"|\d{4}-\S{5} \S{1,20} . \||http2?:|END)[!-\xff]*){0,99}\n`;
/** A whole, well-formed Trace block, from the tag on. */
const BLOCK = new RegExp(
  String.raw`(Trace\[\d{1,20}\]:) "${PLAIN_REST}(?:\1 (?=[ [-])${PLAIN_REST}){0,200}\1 \[[\d.hmsµ]{1,30}\] \[[\d.hmsµ]{1,30}\] END\n`,
  'y',
);
const TRACE_SITE = /trace\.go:\d{1,7}\] (?=Trace\[)/y;
const TRACE_FILE = wordsOf('trace.go') as Words;
const LONGEST_BLOCK = 32_000;

/** The `trace.go:42] ` before a block. */
interface TraceSite {
  words: Words;
  length: number;
  id: number;
}

/**
 * A short cut past the unwrapper and the assembler for most of a plain log: known phrases and well-formed Trace blocks
 * are indexed straight from the chunk. It gives what the long way would, and leaves to that whatever is in doubt.
 */
export class RepeatLane implements ShortCut {
  readonly #chunk = new Latin1Chunk();
  #text = '';
  #isLoaded: boolean | undefined;
  /** The record that `#recordAt` last found: a phrase or a block, its end, and where the next line starts. */
  readonly #found = {
    phrase: undefined as Phrase | undefined,
    siteId: 0,
    message: 0,
    end: 0,
    next: 0,
  };
  #traceSite: TraceSite | undefined;
  readonly #index: RecordIndex;
  readonly #clock: Clock;
  readonly #unwrapper: Unwrapper;
  readonly #assembler: Assembler;
  readonly #listener: LaneListener;

  constructor(index: RecordIndex, clock: Clock, unwrapper: Unwrapper, assembler: Assembler, listener: LaneListener) {
    this.#index = index;
    this.#clock = clock;
    this.#unwrapper = unwrapper;
    this.#assembler = assembler;
    this.#listener = listener;
  }

  begin(text: string): void {
    this.#text = text;
    this.#isLoaded = undefined;
  }

  take(from: number, at: SplitterState): number {
    if (!(this.#isLoaded ??= this.#chunk.load(this.#text)) || !this.#recordAt(from, undefined)) return from;
    if (this.#unwrapper.isInsideValue || this.#assembler.awaitsHeader) return from;
    const index = this.#index;
    const found = this.#found;
    const writer = this.#assembler.endRecordOf(this.#unwrapper.state.section.writer);
    for (let start = from, hasNext = true; hasNext;) {
      const { phrase, siteId, message, end, next } = found;
      const { date, timeOfDay } = this.#chunk;
      const row = index.count;
      const level = levelOfLetter(this.#chunk.bytes[start]);
      if (phrase) {
        // The line after a message may be a part of it.
        if (!this.#recordAt(next, phrase.successor) || !this.#listener.onRepeat(row, phrase.id, level)) return start;
        phrase.successor = found.phrase;
      }
      const time = this.#clock.onDate(date) + timeOfDay;
      index.addKlog(at.start, end - start, at.line, time, level, siteId, writer);
      const lines = phrase ? 1 : this.#listener.onBlock(row, time, this.#chunk, message, end);
      if (!phrase) index.markBlock(row, lines);
      at.line += lines;
      at.start += next - start;
      from = start = next;
      hasNext = phrase !== undefined || this.#recordAt(next, undefined);
    }
    return from;
  }

  #recordAt(start: number, guess: Phrase | undefined): boolean {
    const site = this.#chunk.readHeader(start);
    return site !== 0 && (this.#phraseAt(site, guess) || this.#blockAt(site));
  }

  #phraseAt(site: number, guess: Phrase | undefined): boolean {
    const chunk = this.#chunk;
    const found = this.#found;
    const isGuessed =
      guess?.words !== undefined &&
      chunk.bytes[site + guess.text.length] === 10 &&
      chunk.holds(site, guess.words, guess.text.length);
    if (!isGuessed && chunk.holds(site, TRACE_FILE, 8)) return false;
    const feed = isGuessed ? site + guess.text.length : this.#text.indexOf('\n', site);
    if (feed < 0) return false;
    found.end = chunk.bytes[feed - 1] === 13 ? feed - 1 : feed;
    found.next = feed + 1;
    found.phrase = isGuessed ? guess : this.#assembler.phrases.findBytes(chunk, site, found.end);
    found.siteId = found.phrase?.siteId ?? 0;
    return found.phrase !== undefined;
  }

  /** Until the year is known a block goes the long way, where its header tells it. */
  #blockAt(site: number): boolean {
    const found = this.#found;
    const known = this.#clock.wantsYear ? undefined : this.#traceSiteAt(site);
    if (!known) return false;
    found.message = BLOCK.lastIndex = site + known.length;
    found.end =
      this.#listener.knownBlockEnd(this.#chunk, found.message) || (BLOCK.test(this.#text) ? BLOCK.lastIndex - 1 : 0);
    found.phrase = undefined;
    found.siteId = known.id;
    found.next = found.end + 1;
    return found.end > 0 && found.end - site <= LONGEST_BLOCK;
  }

  #traceSiteAt(site: number): TraceSite | undefined {
    const last = this.#traceSite;
    if (last && this.#chunk.holds(site, last.words, last.length)) return last;
    TRACE_SITE.lastIndex = site;
    const text = TRACE_SITE.exec(this.#text)?.[0];
    if (text === undefined) return undefined;
    const id = this.#index.sites.idOf(text.slice(0, -2));
    return (this.#traceSite = { words: wordsOf(text) as Words, length: text.length, id });
  }
}
