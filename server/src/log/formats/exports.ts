import { findAnchor } from '../anchor';
import { textOf, type Line } from '../line';
import type { ExportOutput, ExportReader } from './exportReader';
import { JsonDocument } from './json';
import { Table } from './table';
import { YamlDocuments } from './yaml';

/** A few lines, such as the command that made it, may stand before an export. */
const MAX_LINES_BEFORE = 100;

interface ExportsState {
  /** `plain` once a record has come outside any export. What looks like one after that is a part of some message. */
  file: 'unknown' | 'export' | 'plain';
  linesBefore: number;
  /** The index of the reader that took the last line. */
  last: number;
}

/** Takes the entries out of a file that is an export. Any other line goes through as it is. */
export class Exports {
  state: ExportsState = { file: 'unknown', linesBefore: 0, last: 0 };
  readonly readers: ExportReader[];
  readonly #output: ExportOutput;

  constructor(output: ExportOutput) {
    this.#output = output;
    const own: ExportOutput = {
      onEntry: (entry) => {
        this.state.file = 'export';
        output.onEntry(entry);
      },
      onOtherLine: (line) => this.#pass(line),
    };
    this.readers = [new JsonDocument(own), new YamlDocuments(own), new Table(own)];
  }

  feed(line: Line): void {
    const { state, readers } = this;
    if (state.file === 'plain') return this.#output.onOtherLine(line);
    const text = textOf(line);
    if (readers[state.last].take(line, text)) return;
    const taker = readers.findIndex(
      (reader, n) => n !== state.last && state.file !== 'plain' && reader.take(line, text),
    );
    if (taker >= 0) state.last = taker;
    else {
      state.linesBefore++;
      this.#pass(line);
    }
  }

  flush(): void {
    this.readers[this.state.last].flush();
  }

  #pass(line: Line): void {
    const { state } = this;
    if (state.file === 'unknown' && (state.linesBefore > MAX_LINES_BEFORE || startsPlainRecord(textOf(line)))) {
      state.file = 'plain';
      this.flush();
    }
    this.#output.onOtherLine(line);
  }
}

/** A record right after a comma may be in a table whose first quoted cell is still to come. */
function startsPlainRecord(text: string): boolean {
  const anchor = findAnchor(text);
  return text.startsWith('{"') || (anchor >= 0 && !/[,;]/.test(text.charAt(anchor - 1)));
}
