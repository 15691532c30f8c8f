import { fileURLToPath } from 'node:url';
import type { ScanOptions } from '../log/log';
import { ObservedLog } from '../observe/observedLog';
import { readLog, type ReadLogs } from '../observe/readLogs';
import { FileSource, type FileChange } from '../source/fileSource';
import { openSource } from '../source/openSource';
import { TextSource, UnreadableLogError } from '../source/source';
import type { OpenDocument } from './openDocument';

/** Where one log of an analysis comes from. */
export interface LogInput {
  /** The log, scanned to the end of the text as it is now. Calls do not overlap. */
  scan(options: ScanOptions): Promise<ObservedLog>;
  /** Whether the text has changed since the last scan without the editor saying so. */
  hasChanged(): boolean;
  close(): void;
}

/** Where all the logs of an analysis come from. */
export interface Inputs extends Omit<LogInput, 'scan'> {
  scan(options: ScanOptions): Promise<ReadLogs>;
}

export function alone(input: LogInput): Inputs {
  return {
    scan: async (options) => ({ logs: [await input.scan(options)], skipped: [] }),
    hasChanged: () => input.hasChanged(),
    close: () => input.close(),
  };
}

interface Reading {
  source: TextSource;
  log: ObservedLog;
}

/** A document that is open in the editor. After an append only the new text is scanned. */
export class DocumentInput implements LogInput {
  readonly #document: OpenDocument;
  readonly #name: string;
  /** The source holds the first `count` of `pieces`. */
  #scanned?: Reading & { pieces: string[]; count: number };

  constructor(document: OpenDocument, name: string = document.uri) {
    this.#name = name;
    this.#document = document;
  }

  async scan(options: ScanOptions): Promise<ObservedLog> {
    const { pieces } = this.#document;
    const { source, log } = this.#extended() ?? this.#afresh();
    this.#scanned = { source, log, pieces, count: pieces.length };
    await log.scan(options);
    return log;
  }

  hasChanged(): boolean {
    return false;
  }

  close(): void {
    this.#scanned = undefined;
  }

  /** Undefined unless the text has only grown. An editor may also say so by rewriting the last line, or all of them. */
  #extended(): Reading | undefined {
    const scanned = this.#scanned;
    if (scanned?.pieces !== this.#document.pieces)
      return scanned?.source.extendTo(this.#document.getText()) ? scanned : undefined;
    for (const piece of scanned.pieces.slice(scanned.count)) scanned.source.append(piece);
    return scanned;
  }

  #afresh(): Reading {
    const source = new TextSource(this.#name, this.#document.getText());
    return { source, log: new ObservedLog(source) };
  }
}

/** A file that is not open in the editor. Only new bytes are read, unless it was truncated or rotated. */
export class DiskInput implements LogInput {
  readonly #path: string;
  readonly #onReplaced: (path: string) => void;
  #log?: ObservedLog;
  #wasLog = false;

  constructor(path: string, onReplaced: (path: string) => void) {
    this.#path = path;
    this.#onReplaced = onReplaced;
  }

  async scan(options: ScanOptions): Promise<ObservedLog> {
    if (!this.#wasLog) {
      this.#log = await readLog(this.#path, options);
      this.#wasLog = true;
      return this.#log;
    }
    if (this.#log && this.#change() === 'replaced') {
      this.close();
      this.#onReplaced(this.#path);
    }
    // A log that has just been rotated is empty, and is still to be followed.
    const log = (this.#log ??= new ObservedLog(await openSource(this.#path, options)));
    await log.scan(options);
    return log;
  }

  hasChanged(): boolean {
    return this.#wasLog && this.#change() !== 'none';
  }

  close(): void {
    this.#log?.source.close();
    this.#log = undefined;
  }

  #change(): FileChange {
    const source = this.#log?.source;
    try {
      return source instanceof FileSource ? source.change() : 'replaced';
    } catch {
      // Opening it again will say what is wrong.
      return 'replaced';
    }
  }
}

/** The log that a root stands for while it has no open document. */
export function diskInputOf(root: string, onReplaced: (path: string) => void): LogInput {
  if (!root.startsWith('file:'))
    throw new UnreadableLogError(root, 'it is no longer open, and it is not a file that can be read. Open it first.');
  return new DiskInput(fileURLToPath(root), onReplaced);
}
