import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ScanOptions } from '../log/log';
import type { ObservedLog } from '../observe/observedLog';
import { findFiles, isFolder, type ReadLogs } from '../observe/readLogs';
import { SET_SCHEME } from '../protocol/names';
import { UnreadableLogError } from '../source/source';
import { DiskInput, DocumentInput, type Inputs, type LogInput } from './logInput';
import type { OpenDocument } from './openDocument';

/** What a set needs to know of the editor, and to tell it. */
export interface SetHost {
  documentAt(file: string): OpenDocument | undefined;
  onReplaced(file: string): void;
}

/** Undefined for a URI that names no file on this machine. */
export function pathOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

/** The files and folders that a root stands for; undefined if it is one log. */
export function setPathsOf(root: string): string[] | undefined {
  if (!root.startsWith(`${SET_SCHEME}:`)) {
    const folder = pathOf(root);
    return folder !== undefined && isFolder(folder) ? [folder] : undefined;
  }
  try {
    const uris = JSON.parse(Buffer.from(new URL(root).search.slice(1), 'base64url').toString()) as string[];
    return uris.map((uri) => fileURLToPath(uri));
  } catch {
    throw new UnreadableLogError(root, 'it does not name files on disk');
  }
}

/** The logs among some files and folders. The folders are listed once, so that each log keeps its number. */
export class LogSet implements Inputs {
  readonly #paths: string[];
  readonly #members: Map<string, Member>;
  readonly #skipped: UnreadableLogError[];

  constructor(paths: string[], host: SetHost) {
    const { files, skipped } = findFiles(paths);
    this.#paths = paths;
    this.#members = new Map(files.map((file) => [file, new Member(file, host)]));
    this.#skipped = skipped;
  }

  has(file: string): boolean {
    return this.#members.has(file);
  }

  /** Whether the editor has another text for a file than was scanned. */
  isBehindEditor(file: string): boolean {
    return this.#members.get(file)?.isBehindEditor() ?? false;
  }

  async scan(options: ScanOptions): Promise<ReadLogs> {
    const logs: ObservedLog[] = [];
    const members = [...this.#members];
    for (const [n, [file, member]] of members.entries()) {
      const onProgress = (share: number): void => options.onProgress?.((n + share) / members.length);
      try {
        logs.push(await member.scan({ ...options, onProgress }));
      } catch (error) {
        if (!(error instanceof UnreadableLogError) || options.signal?.aborted) throw error;
        member.close();
        this.#members.delete(file);
        this.#skipped.push(new UnreadableLogError(this.#shortName(file), error.reason));
      }
    }
    if (logs.length > 0) return { logs, skipped: this.#skipped };
    const example = this.#skipped.length > 0 ? ` (${this.#skipped[0].message})` : '';
    throw new UnreadableLogError(this.#paths.join(', '), `no logs were found${example}`);
  }

  hasChanged(): boolean {
    return [...this.#members.values()].some((member) => member.hasChanged());
  }

  close(): void {
    for (const member of this.#members.values()) member.close();
  }

  #shortName(file: string): string {
    const folder = this.#paths.find((named) => file.startsWith(path.join(named, path.sep)));
    return path.relative(folder ?? path.dirname(file), file);
  }
}

/** A file of a set. It is read from disk, unless the editor has another text for it: positions must be the editor's. */
class Member implements LogInput {
  readonly #file: string;
  readonly #host: SetHost;
  readonly #disk: DiskInput;
  #onDisk?: ObservedLog;
  #edited?: { document: OpenDocument; input: DocumentInput };

  constructor(file: string, host: SetHost) {
    this.#file = file;
    this.#host = host;
    this.#disk = new DiskInput(file, () => host.onReplaced(file));
  }

  async scan(options: ScanOptions): Promise<ObservedLog> {
    this.#onDisk = undefined;
    const log = (this.#onDisk = await this.#disk.scan(options));
    const document = this.#host.documentAt(this.#file);
    if (!document || holds(log, document)) {
      this.#edited = undefined;
      return log;
    }
    if (this.#edited?.document !== document)
      this.#edited = { document, input: new DocumentInput(document, this.#file) };
    return this.#edited.input.scan(options);
  }

  isBehindEditor(): boolean {
    if (this.#edited) return true;
    const document = this.#host.documentAt(this.#file);
    return document !== undefined && this.#onDisk !== undefined && !holds(this.#onDisk, document);
  }

  hasChanged(): boolean {
    return this.#disk.hasChanged();
  }

  close(): void {
    this.#disk.close();
    this.#onDisk = this.#edited = undefined;
  }
}

function holds(log: ObservedLog, document: OpenDocument): boolean {
  const text = document.getText();
  return log.source.read(0, text.length + 1) === text;
}
