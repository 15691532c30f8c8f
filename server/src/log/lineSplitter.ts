import { CHUNK_SIZE } from '../source/limits';
import { BETWEEN_ENTRIES, startsList } from './formats/json';
import { MAX_RECORD_CHARS } from './limits';
import { plainLine, type Line } from './line';

const NEXT_RECORD = /[ \t](?=[IWEF]\d{4} \d\d:\d\d:\d\d\.\d{6} |\{"ts":\d|\{"level":")/g;
const LOOKAHEAD = 32;

export interface SplitterState {
  /** Text after the last line that was handed on, and where it starts. */
  carry: string;
  start: number;
  line: number;
  column: number;
  /** How much of the carry holds no line break and no place to cut. */
  searched: number;
  /** Whether the long line that is being cut is a JSON list. */
  isList: boolean;
  /** The lines that were cut for their length. */
  cutLines: number[];
}

/**
 * Cuts chunks into the file's lines. A flattened log or an export may be one huge line, so a long line is handed on in
 * parts, each ending before a record or an entry. Where it is cut depends on the text alone, never on the chunks.
 */
export class LineSplitter {
  state: SplitterState = { carry: '', start: 0, line: 0, column: 0, searched: 0, isList: false, cutLines: [] };
  readonly #onLine: (line: Line) => void;

  constructor(onLine: (line: Line) => void) {
    this.#onLine = onLine;
  }

  feed(chunk: string): void {
    const { state } = this;
    const text = state.carry + chunk;
    let from = 0;
    let feed = text.indexOf('\n', from + state.searched);
    let carriage = text.indexOf('\r', from + state.searched);
    for (;;) {
      const end = carriage >= 0 && (feed < 0 || carriage < feed) ? carriage : feed;
      // A carriage return at the very end may be half of a CRLF.
      if (end < 0 || (end === carriage && end === text.length - 1)) break;
      const next = end === carriage && feed === end + 1 ? end + 2 : end + 1;
      const rest = end - from > CHUNK_SIZE ? this.#handOnParts(text.slice(from, end), true) : text.slice(from, end);
      this.#handOn(rest);
      state.start += next - end;
      state.line++;
      state.column = state.searched = 0;
      from = next;
      if (feed >= 0 && feed < from) feed = text.indexOf('\n', from);
      if (carriage >= 0 && carriage < from) carriage = text.indexOf('\r', from);
    }
    state.carry = this.#handOnParts(text.slice(from), false);
    state.searched = Math.max(0, state.carry.length - LOOKAHEAD);
  }

  flush(): void {
    this.feed('\n');
  }

  /** Hands on the parts of a long line that are complete, and returns the rest. */
  #handOnParts(line: string, complete: boolean): string {
    let rest = line;
    while (rest.length > CHUNK_SIZE) {
      if (this.state.column === 0) this.state.isList = startsList(rest.slice(0, CHUNK_SIZE));
      const boundary = this.state.isList ? BETWEEN_ENTRIES : NEXT_RECORD;
      boundary.lastIndex = Math.max(CHUNK_SIZE, this.state.searched);
      let cut = boundary.test(rest) ? boundary.lastIndex : Infinity;
      if (cut > MAX_RECORD_CHARS) {
        if (rest.length <= MAX_RECORD_CHARS + (complete ? 0 : LOOKAHEAD)) break;
        cut = MAX_RECORD_CHARS;
        this.state.cutLines.push(this.state.line);
      }
      this.#handOn(rest.slice(0, cut));
      this.state.searched = 0;
      rest = rest.slice(cut);
    }
    return rest;
  }

  #handOn(text: string): void {
    const { state } = this;
    if (text.length > 0) this.#onLine(plainLine(text, state.start, state.line, state.column));
    state.start += text.length;
    state.column += text.length;
  }
}
