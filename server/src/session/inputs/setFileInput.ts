import type { ScannedLogs } from '../../diagnose/investigation';
import type { ObservedLog } from '../../observe/observedLog';
import { DiskInput } from './diskInput';
import { DocumentInput, type DocumentText } from './documentInput';
import type { LogInput, ReadOptions } from './logInput';

export interface SetFileHooks {
  /** Returns the editor's document for a file, if the file is open. */
  openDocumentFor?: (path: string) => DocumentText | undefined;
  /** Called when a file was truncated or rotated. */
  onReplaced?: (path: string) => void;
}

/**
 * Reads one file of a log set from disk. If the file is open in an editor with a different text, that text is used
 * instead, because positions must match what the editor shows.
 */
export class SetFileInput implements LogInput {
  readonly #path: string;
  readonly #hooks: SetFileHooks;
  readonly #disk: DiskInput;
  #diskLog?: ObservedLog;
  #edited?: { document: DocumentText; input: DocumentInput };

  constructor(path: string, hooks: SetFileHooks) {
    this.#path = path;
    this.#hooks = hooks;
    this.#disk = new DiskInput(path, hooks.onReplaced);
  }

  async scan(options: ReadOptions): Promise<ScannedLogs> {
    this.#diskLog = undefined;
    const scanned = await this.#disk.scan(options);
    // An archive has no log of its own name, and no text that could be edited.
    const log = (this.#diskLog = scanned.logs.find(({ source }) => source.name === this.#path));
    const document = this.#hooks.openDocumentFor?.(this.#path);
    if (!log || !document || hasSameText(log, document)) {
      this.#edited = undefined;
      return scanned;
    }
    if (this.#edited?.document !== document)
      this.#edited = { document, input: new DocumentInput(document, this.#path) };
    return { logs: [await this.#edited.input.scan(options)], skipped: [] };
  }

  /** Whether the file must be scanned again now that its document was opened, edited or closed. */
  isAffectedByEdit(): boolean {
    if (this.#edited) return true;
    const document = this.#hooks.openDocumentFor?.(this.#path);
    return document !== undefined && this.#diskLog !== undefined && !hasSameText(this.#diskLog, document);
  }

  hasChanged(): boolean {
    return this.#disk.hasChanged();
  }

  close(): void {
    this.#disk.close();
    this.#diskLog = this.#edited = undefined;
  }
}

function hasSameText(log: ObservedLog, document: DocumentText): boolean {
  const text = document.getText();
  return log.source.read(0, text.length + 1) === text;
}
