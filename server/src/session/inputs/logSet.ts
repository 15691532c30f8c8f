import type { ScannedLogs } from '../../diagnose/investigation';
import type { ScanOptions } from '../../log/log';
import type { ObservedLog } from '../../observe/observedLog';
import { findFiles } from '../../source/findFiles';
import { UnreadableLogError } from '../../source/source';
import type { SessionInput } from './logInput';
import { SetFileInput, type SetFileHooks } from './setFileInput';
import { SkippedFile, stateOf } from './skippedFile';
import type { SkipPolicy } from './skipPolicy';

export interface LogSetHooks extends SetFileHooks {
  /** Called when a file that was skipped has become one of the logs. */
  onJoined?: () => void;
}

/**
 * The logs found in some files and folders. The folders are listed only once, and a skipped file that becomes a log is
 * added at the end, so that each log keeps its index.
 */
export class LogSet implements SessionInput {
  readonly #paths: string[];
  readonly #policy: SkipPolicy;
  readonly #hooks: LogSetHooks;
  /** By path. A file is either here or in `#skippedFiles`. */
  readonly #files: Map<string, SetFileInput>;
  readonly #skippedFiles = new Map<string, SkippedFile>();
  readonly #skippedFolders: UnreadableLogError[];

  constructor(paths: string[], policy: SkipPolicy, hooks: LogSetHooks = {}) {
    const { files, skipped } = findFiles(paths);
    this.#paths = paths;
    this.#policy = policy;
    this.#hooks = hooks;
    this.#files = new Map(files.map((file) => [file, new SetFileInput(file, hooks)]));
    this.#skippedFolders = skipped;
  }

  has(file: string): boolean {
    return this.#files.has(file);
  }

  /** Whether the set must be scanned again now that the document of `file` was opened, edited or closed. */
  isAffectedByEdit(file: string): boolean {
    return this.#files.get(file)?.isAffectedByEdit() ?? false;
  }

  /** Throws `UnreadableLogError` if there are no logs, or if a file that may not be skipped is not a log. */
  async scan(options: ScanOptions = {}): Promise<ScannedLogs> {
    const logs: ObservedLog[] = [];
    const retried = [...this.#skippedFiles].filter(([, skipped]) => skipped.isWorthReading()).map(([file]) => file);
    const files = [...this.#files.keys(), ...retried];
    for (const [n, file] of files.entries()) {
      const onProgress = (share: number): void => options.onProgress?.((n + share) / files.length);
      const log = await this.#scanOrSkip(file, { ...options, onProgress });
      if (log) logs.push(log);
    }
    const skipped = [...this.#skippedFolders, ...[...this.#skippedFiles.values()].map(({ error }) => error)];
    if (logs.length === 0) throw new UnreadableLogError(this.#paths.join(', '), this.#policy.whyNoLogs(skipped));
    return { logs, skipped };
  }

  hasChanged(): boolean {
    return (
      [...this.#files.values()].some((input) => input.hasChanged()) ||
      [...this.#skippedFiles.values()].some((skipped) => skipped.isWorthReading())
    );
  }

  close(): void {
    for (const input of this.#files.values()) input.close();
  }

  async #scanOrSkip(file: string, options: ScanOptions): Promise<ObservedLog | undefined> {
    const input = this.#files.get(file) ?? new SetFileInput(file, this.#hooks);
    const state = stateOf(file);
    try {
      const log = await input.scan(options);
      this.#files.set(file, input);
      if (this.#skippedFiles.delete(file)) this.#hooks.onJoined?.();
      return log;
    } catch (error) {
      if (!this.#files.has(file)) input.close();
      if (!(error instanceof UnreadableLogError) || options.signal?.aborted) throw error;
      if (!this.#policy.maySkip(file, this.#paths)) throw error;
      input.close();
      this.#files.delete(file);
      const named = new UnreadableLogError(this.#policy.nameOf(file, this.#paths), error.reason);
      this.#skippedFiles.set(file, new SkippedFile(file, state, named, this.#skippedFiles.get(file)));
      return undefined;
    }
  }
}
