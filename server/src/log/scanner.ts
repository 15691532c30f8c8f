import { Assembler, type RecordListener } from './assembler';
import type { Clock } from './clock';
import { Exports } from './formats/exports';
import { HardWrap } from './formats/hardWrap';
import { NewestFirst } from './formats/newestFirst';
import type { Wrapping } from './formats/wrapping';
import { LineSplitter } from './lineSplitter';
import type { Loss } from './loss';
import type { RecordIndex } from './recordIndex';
import { Unwrapper } from './unwrapper';

export type Layout = 'plain' | 'flattened' | 'wrapped';

/**
 * Chunks in, records out, through a row of stages that each hand lines to the next. Chunk boundaries never change the
 * result, and no text makes it throw.
 */
export class Scanner {
  readonly #splitter: LineSplitter;
  readonly #exports: Exports;
  readonly #hardWrap: HardWrap;
  readonly #unwrapper: Unwrapper;
  readonly #newestFirst: NewestFirst;
  readonly #assembler: Assembler;

  constructor(index: RecordIndex, clock: Clock, onRecord: RecordListener) {
    this.#splitter = new LineSplitter((line) => this.#exports.feed(line));
    this.#exports = new Exports({
      onOtherLine: (line) => this.#hardWrap.feed(line),
      onEntry: (entry) => {
        this.#hardWrap.stopLooking();
        this.#unwrapper.feedEntry(entry);
      },
    });
    this.#hardWrap = new HardWrap((line) => this.#unwrapper.feed(line));
    this.#unwrapper = new Unwrapper((line, origin) => this.#newestFirst.feed(line, origin));
    this.#newestFirst = new NewestFirst((line, origin) => this.#assembler.feed(line, origin));
    this.#assembler = new Assembler(index, clock, onRecord);
  }

  get layout(): Layout {
    if (this.#assembler.state.flattened || this.#unwrapper.state.entriesShareLines) return 'flattened';
    return this.isWrapped || this.hardWrapping ? 'wrapped' : 'plain';
  }

  /** Whether some text of the file is wrapper, and so in no record. */
  get isWrapped(): boolean {
    return this.#unwrapper.state.wrapped;
  }

  get hardWrapping(): Wrapping | undefined {
    return this.#hardWrap.state.wrapping;
  }

  get losses(): Loss[] {
    const { losses, sawEntry } = this.#unwrapper.state;
    return sawEntry && this.#assembler.state.hasSplitTrace ? [...losses, 'steps'] : [...losses];
  }

  /** The lines on which a record was cut at the size limit. */
  get cutLines(): number[] {
    return [...new Set([...this.#splitter.state.cutLines, ...this.#assembler.state.cutLines])].sort((a, b) => a - b);
  }

  feed(chunk: string): void {
    this.#splitter.feed(chunk);
  }

  /** Treats the text so far as all there is. Returns a function that takes this back, for when more arrives. */
  flush(): () => void {
    const stages = [this.#splitter, this.#exports, this.#hardWrap, this.#unwrapper, this.#newestFirst, this.#assembler];
    const holders: { state: unknown }[] = [...stages, ...this.#exports.readers];
    // One copy of all, as the stages tell some origins by their identity.
    const states = structuredClone(holders.map((holder) => holder.state));
    for (const stage of stages) stage.flush();
    return () => holders.forEach((holder, n) => (holder.state = states[n]));
  }
}
