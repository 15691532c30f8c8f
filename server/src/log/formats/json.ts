// Entries as JSON: on one line, or as a document that is pretty-printed or too long to hold.
import { createScanner } from 'jsonc-parser';
import { CHUNK_SIZE } from '../../source/limits';
import { firstIndex } from '../../util/search';
import { isJsonRecord } from '../anchor';
import { Escape } from '../escapes';
import { MAX_RECORD_CHARS } from '../limits';
import { decodeLine, sliceLine, textOf, type Line } from '../line';
import { emptyEntry, hasText, TEXT_FIELD_NAMES, type Entry } from './entry';
import { addScalar, close, emptyTree, lacksKey, open, type EntryTree } from './entryTree';
import type { ExportOutput, ExportReader } from './exportReader';

const LIST_START = /^\s{0,8}(?:\[ ?(?:\{ ?"|\[|"[IWEF]\d{4} |"\{\\")|\{".{0,2000}?": ?\[ ?[[{])/;
/** Between two entries of a list. A quote before a word cannot stand within a string. */
export const BETWEEN_ENTRIES = /[}\]], ?(?=\{"[\w@]|\["\d|\[\{"\w)/g;
const DOCUMENT_START = /^\s{0,40}(?:[[{]|\[ ?\{|\{ ?"\w{1,40}" ?: ?\[ ?\{?)\s*$/;
const DOCUMENT_LINE = /^\s*(?:["{}[\],]|(?:-?\d[\d.eE+-]{0,30}|true|false|null),?\s*$)/;
const TEXT_FIELD = new RegExp(
  String.raw`(?:^\s*|[{,] ?)"(?:${TEXT_FIELD_NAMES.join('|')}|auditID)" ?: ?(?:"|\[ ?\d)`,
  'i',
);

/** A JSON text that is being read. Offsets count the characters of its lines. */
interface Reading {
  tree: EntryTree;
  /** The lines since the last entry, and where each starts. */
  held: { line: Line; start: number }[];
  length: number;
}

/** Whether a line starts a list of entries. */
export function startsList(text: string): boolean {
  return LIST_START.test(text) && !isJsonRecord(text.slice(0, CHUNK_SIZE), 0);
}

/** Where the JSON that holds a line's entries starts; -1 if there is none, or if a record starts first, at `anchor`. */
export function entriesStart(text: string, anchor: number): number {
  if (anchor !== 0 && startsList(text)) return 0;
  const field = TEXT_FIELD.exec(text);
  if (!field || (anchor >= 0 && anchor < field.index + field[0].length)) return -1;
  const object = text.search(/\{ ?"/);
  return object >= 0 && object <= field.index ? object : field.index;
}

/** The entries of one line. It may have lost its end, or be one member of a pretty-printed object. */
export function entriesIn(line: Line, text: string, start: number): Entry[] {
  const reading = newReading(false);
  if (/^[\s,]*"/.test(text.slice(start, start + 100))) open(reading.tree, false, start);
  read(reading, line, text, start);
  // A list may go on in the next line, but not one of its entries.
  const mayGoOn = reading.tree.frames.at(-1)?.hasEntries;
  const end = closeAll(reading);
  const { found, doubtful } = reading.tree;
  return [...found, ...doubtful.filter(hasText), ...(mayGoOn ? [] : end)];
}

/** Reads a JSON text that spans lines, or parts of one long line. */
export class JsonDocument implements ExportReader {
  state = newReading(false);
  readonly #output: ExportOutput;

  constructor(output: ExportOutput) {
    this.#output = output;
  }

  take(line: Line, text: string): boolean {
    if (this.state.held.length > 0 && !DOCUMENT_LINE.test(text)) this.flush();
    const reading = this.state;
    if (reading.held.length === 0 && !DOCUMENT_START.test(text) && !(text.length >= CHUNK_SIZE && startsList(text)))
      return false;
    read(reading, line, text, 0);
    const { tree, held } = reading;
    if (tree.found.length > 0)
      held.splice(0, firstIndex(held.length, (n) => held[n].start > openEntryStart(reading)) - 1);
    for (const entry of tree.found.splice(0)) this.#output.onEntry(entry);
    if (tree.frames.length === 0 || reading.length - held[0].start > 2 * MAX_RECORD_CHARS) this.flush();
    return true;
  }

  flush(): void {
    const reading = this.state;
    const end = closeAll(reading);
    const { tree, held } = reading;
    this.state = newReading(tree.isExport);
    if (tree.isExport) for (const entry of [...tree.found, ...end]) this.#output.onEntry(entry);
    else for (const { line } of held) this.#output.onOtherLine(line);
  }
}

function newReading(isExport: boolean): Reading {
  return { tree: emptyTree(isExport), held: [], length: 0 };
}

function openEntryStart({ tree, length }: Reading): number {
  return tree.frames.find((frame) => !frame.hasEntries)?.start ?? length;
}

function read(reading: Reading, line: Line, text: string, from: number): void {
  const { tree, length: base } = reading;
  reading.held.push({ line, start: base });
  reading.length += text.length;
  const scanner = createScanner(text, true);
  scanner.setPosition(from);
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const start = scanner.getTokenOffset();
    const end = start + scanner.getTokenLength();
    const first = text[start];
    if (first === '{' || first === '[') {
      while (lacksKey(tree)) closeAt(reading, base + start);
      open(tree, first === '[', base + start);
    } else if (first === '}' || first === ']') closeAt(reading, base + end);
    else if (first === '"') {
      const contentEnd = end === text.length && scanner.getTokenError() ? end : end - 1;
      addScalar(tree, scanner.getTokenValue(), () => [
        decodeLine(sliceLine(line, start + 1, contentEnd), Escape.backslash),
      ]);
    } else if (first !== ',' && first !== ':') addScalar(tree, first === 'n' ? '' : text.slice(start, end), undefined);
  }
}

/** If a list of entries was still open, it returns one without a line that says so. */
function closeAll(reading: Reading): Entry[] {
  const { frames } = reading.tree;
  const isCut = frames.some(({ isList, hasEntries }) => isList && hasEntries);
  while (frames.length > 0) closeAt(reading, reading.length);
  return isCut ? [{ ...emptyEntry(), loss: 'end' }] : [];
}

function closeAt(reading: Reading, end: number): void {
  close(reading.tree, (start, onlyRecord) => {
    const line = asOneLine(reading, start, end);
    return !onlyRecord || isJsonRecord(textOf(line), 0) ? { lines: [line] } : undefined;
  });
}

/** A stretch of the text, without its line breaks and indentation. */
function asOneLine({ held }: Reading, from: number, to: number): Line {
  return held
    .slice(Math.max(0, firstIndex(held.length, (n) => held[n].start > from) - 1))
    .flatMap(({ line, start }) => {
      const indent = Math.max(0, textOf(line).search(/\S/));
      return sliceLine(line, Math.max(indent, from - start), to - start);
    });
}
