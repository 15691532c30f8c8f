// Entries as the rows of CSV or tab-separated text, with or without a row of column names.
import Papa from 'papaparse';
import { findAnchor, startsUsually } from '../anchor';
import { Escape } from '../escapes';
import { MAX_RECORD_CHARS } from '../limits';
import { decodeLine, sliceLine, textOf, type Line } from '../line';
import { findStamp } from '../time';
import { addField, emptyEntry, fieldNamed, type FieldName } from './entry';
import type { ExportOutput, ExportReader } from './exportReader';

const DELIMITERS = [',', '\t', ';'];
/** Azure adds a unit: `TimeGenerated [UTC]`. */
const COLUMN_NAME = /^([\w@][\w@. /-]{0,100}?)(?: \[[\w ]{1,20}\])?$/;
/** A pod's or a node's name, which an id of hex digits is not. */
const WRITER_NAME = /^(?=.*[g-z])[a-z][a-z\d.]{0,100}-[a-z\d.-]{1,200}$/;
/** A quote that is not doubled, and so can end a cell. */
const SINGLE_QUOTE = /(?<!")(?:"")*"(?!")/;
const WORDS = /[a-z] [a-z]|":/;
/** GKE gives each member of a JSON record a column, and this one has its message alone. */
const RECORD_MESSAGE = fieldNamed('jsonPayload.msg');

interface Layout {
  delimiter: string;
  columns: (FieldName | undefined)[];
}

interface Cell {
  value: string;
  /** In the row's text, without the quotes. */
  start: number;
  end: number;
  isQuoted: boolean;
}

interface TableState {
  layout: Layout | undefined;
  /** A row whose last cell is still open, and its text. */
  lines: Line[];
  text: string;
}

export class Table implements ExportReader {
  state: TableState = { layout: undefined, lines: [], text: '' };
  readonly #output: ExportOutput;

  constructor(output: ExportOutput) {
    this.#output = output;
  }

  take(line: Line, text: string): boolean {
    const { state } = this;
    if (state.lines.length === 0) {
      const named = text.length < 4000 ? namedLayout(text) : undefined;
      state.layout = named ?? state.layout ?? guessedLayout(text);
      // The names are an entry without a line, which marks the file as an export.
      if (named) {
        this.#output.onEntry(emptyEntry());
        return true;
      }
      if (!state.layout || (startsUsually(text, 0) && state.layout.columns[0]?.role !== 'text')) return false;
    }
    state.text += state.lines.length === 0 ? text : `\n${text}`;
    state.lines.push(line);
    const isTooLong = state.text.length > MAX_RECORD_CHARS;
    if (state.lines.length === 1 || isTooLong || SINGLE_QUOTE.test(text)) this.#readRow(isTooLong);
    return true;
  }

  flush(): void {
    if (this.state.lines.length > 0) this.#readRow(true);
  }

  #readRow(isLast: boolean): void {
    const { state } = this;
    const { lines, text } = state;
    const { delimiter, columns } = state.layout as Layout;
    const { cells, isOpen } = cellsOf(text, delimiter);
    if (isOpen && !isLast && cells.length <= columns.length) return;
    [state.lines, state.text] = [[], ''];
    // A text that is not quoted may hold the delimiter.
    const textColumn = columns.findLastIndex((column) => column?.role === 'text');
    if (cells.length > columns.length && !cells[textColumn].isQuoted) {
      const [last] = cells.splice(textColumn + 1, cells.length - columns.length).slice(-1);
      const { start } = cells[textColumn];
      const end = last.end + Number(last.isQuoted);
      cells[textColumn] = { value: text.slice(start, end), start, end, isQuoted: false };
    }
    const entry = emptyEntry();
    if (cells.length === columns.length || isOpen) {
      cells.forEach((cell, n) => columns[n] && addField(entry, columns[n], cell.value, () => linesOf(lines, cell)));
    }
    if (isOpen) entry.loss = 'end';
    else if (entry.ranks.text === RECORD_MESSAGE?.rank) entry.loss = 'fields';
    if (!entry.lines && cells.length !== columns.length) return lines.forEach((line) => this.#output.onOtherLine(line));
    // A row without text is an empty line of the log, unless some other cell has words.
    if (!entry.lines && cells.some(({ value }) => WORDS.test(value))) entry.lines = lines;
    this.#output.onEntry(entry);
  }
}

function namedLayout(text: string): Layout | undefined {
  for (const delimiter of DELIMITERS) {
    if (!text.includes(delimiter) || text.includes(':')) continue;
    const names = cellsOf(text, delimiter).cells.map(
      ({ value }) => COLUMN_NAME.exec(value.trim())?.[1] ?? (value ? null : ''),
    );
    const columns = names.map((name) => fieldNamed(name ?? ''));
    if (!names.includes(null) && columns.some((column) => column?.role === 'text')) return { delimiter, columns };
  }
  return undefined;
}

/** Without names, a row is told by a record in a quoted cell, and the other cells by their looks. */
function guessedLayout(text: string): Layout | undefined {
  for (const delimiter of DELIMITERS) {
    if (text[0] !== '"' && !text.includes(`${delimiter}"`)) continue;
    const { cells } = cellsOf(text, delimiter);
    const own = cells.findIndex(({ value }) => findAnchor(value) >= 0);
    if (own < 0 || !cells[own].isQuoted || text.lastIndexOf('{', cells[own].start - 1) >= 0) continue;
    const nameOf = ({ value }: Cell, n: number): string =>
      n === own ? 'message' : findStamp(value) ? 'time' : WRITER_NAME.test(value) ? 'pod' : '';
    return { delimiter, columns: cells.map((cell, n) => fieldNamed(nameOf(cell, n))) };
  }
  return undefined;
}

/** Quotes that break the rules are text: many tools write tab-separated text without quoting. */
function cellsOf(text: string, delimiter: string): { cells: Cell[]; isOpen: boolean } {
  const parse = (fastMode: boolean): Papa.ParseResult<string[]> =>
    Papa.parse<string[]>(text, { delimiter, newline: '\r', fastMode });
  const strict = parse(false);
  const hasQuotes = !strict.errors.some(({ code }) => code === 'InvalidQuotes');
  const isOpen = hasQuotes && strict.errors.length > 0;
  let at = 0;
  const cells = ((hasQuotes ? strict : parse(true)).data.at(0) ?? []).map((value, n, all): Cell => {
    const isQuoted = hasQuotes && text[at] === '"';
    const start = at + Number(isQuoted);
    const doubled = isQuoted ? value.length - value.replaceAll('"', '').length : 0;
    const end = isOpen && n === all.length - 1 ? text.length : start + value.length + doubled;
    at = text.indexOf(delimiter, end) + 1;
    return { value, start, end, isQuoted };
  });
  return { cells, isOpen };
}

function linesOf(row: Line[], { start, end, isQuoted }: Cell): Line[] {
  let offset = 0;
  return row.flatMap((line) => {
    const own = sliceLine(line, Math.max(0, start - offset), end - offset);
    offset += textOf(line).length + 1;
    return own.length === 0 ? [] : [isQuoted ? decodeLine(own, Escape.csv) : own];
  });
}
