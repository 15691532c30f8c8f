import { TextDocumentContentChangeEvent } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Position } from '../protocol/common';
import type { DocumentText } from '../session/inputs/documentInput';

/**
 * The text of a document in the editor. Appended text is stored as separate pieces, because a `TextDocument` would copy
 * the whole text on every append.
 */
export class OpenDocument implements DocumentText {
  readonly uri: string;
  version: number;
  pieces: string[];
  end: Position;
  /** Holds the text of `pieces[0]`. Every edit that is not an append is applied through this document. */
  readonly #first: TextDocument;

  static create(uri: string, languageId: string, version: number, text: string): OpenDocument {
    return new OpenDocument(TextDocument.create(uri, languageId, version, text));
  }

  static update(document: OpenDocument, changes: TextDocumentContentChangeEvent[], version: number): OpenDocument {
    for (const change of changes) {
      if (document.#onlyAppends(change)) document.#append(change.text);
      else document.#edit(change);
    }
    document.version = version;
    return document;
  }

  private constructor(first: TextDocument) {
    this.uri = first.uri;
    this.version = first.version;
    this.pieces = [first.getText()];
    this.end = endOf(this.pieces[0]);
    this.#first = first;
  }

  get length(): number {
    return this.pieces.reduce((sum, piece) => sum + piece.length, 0);
  }

  getText(): string {
    return this.pieces.join('');
  }

  #onlyAppends(change: TextDocumentContentChangeEvent): boolean {
    if (!TextDocumentContentChangeEvent.isIncremental(change) || change.text === '') return false;
    const isEnd = ({ line, character }: Position): boolean =>
      line === this.end.line && character === this.end.character;
    // A line feed appended after a carriage return completes one CRLF break, but `#append` would count a second break.
    return isEnd(change.range.start) && isEnd(change.range.end) && !this.pieces.at(-1)?.endsWith('\r');
  }

  #append(text: string): void {
    const { line, character } = endOf(text);
    this.end = { line: this.end.line + line, character: line === 0 ? this.end.character + character : character };
    this.pieces.push(text);
  }

  #edit(change: TextDocumentContentChangeEvent): void {
    const end = this.pieces.length > 1 && this.#first.positionAt(Infinity);
    const appended = end ? [{ range: { start: end, end }, text: this.pieces.slice(1).join('') }] : [];
    this.pieces = [TextDocument.update(this.#first, [...appended, change], this.version).getText()];
    this.end = endOf(this.pieces[0]);
  }
}

/** The position at the end of a text. This is many times faster than having a `TextDocument` build its table of lines. */
function endOf(text: string): Position {
  let line = 0;
  let lineStart = 0;
  for (const lineBreak of '\n\r') {
    for (let at = text.indexOf(lineBreak); at >= 0; at = text.indexOf(lineBreak, at + 1)) {
      if (lineBreak === '\n' || text[at + 1] !== '\n') line++;
      lineStart = Math.max(lineStart, at + 1);
    }
  }
  return { line, character: text.length - lineStart };
}
