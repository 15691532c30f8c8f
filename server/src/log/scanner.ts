import { Assembler, type RecordListener } from './assembler';
import type { Clock } from './clock';
import { LineSplitter } from './lineSplitter';
import type { RecordIndex } from './recordIndex';
import { Unwrapper } from './unwrapper';

export type Layout = 'plain' | 'flattened' | 'wrapped';

/** Chunks in, records out. Chunk boundaries never change the result, and no text makes it throw. */
export class Scanner {
  readonly #splitter: LineSplitter;
  readonly #unwrapper: Unwrapper;
  readonly #assembler: Assembler;

  constructor(index: RecordIndex, clock: Clock, onRecord: RecordListener) {
    const assembler = (this.#assembler = new Assembler(index, clock, onRecord));
    const unwrapper = (this.#unwrapper = new Unwrapper((line, origin) => assembler.feed(line, origin)));
    this.#splitter = new LineSplitter((line) => unwrapper.feed(line));
  }

  get layout(): Layout {
    return this.#assembler.state.flattened ? 'flattened' : this.isWrapped ? 'wrapped' : 'plain';
  }

  /** Whether some text of the file is wrapper, and so in no record. */
  get isWrapped(): boolean {
    return this.#unwrapper.state.wrapped;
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
    const stages = [this.#splitter, this.#unwrapper, this.#assembler];
    const states = stages.map((stage) => structuredClone(stage.state));
    for (const stage of stages) stage.flush();
    return () => stages.forEach((stage, n) => (stage.state = states[n]));
  }
}
