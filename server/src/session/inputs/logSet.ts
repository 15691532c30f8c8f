import type { ScannedLogs } from '../../diagnose/investigation';
import type { ScanOptions } from '../../log/log';
import type { ObservedLog } from '../../observe/observedLog';
import { findFiles } from '../../source/findFiles';
import { UnreadableLogError } from '../../source/source';
import type { SessionInput } from './logInput';
import { SetFileInput, type SetFileHooks } from './setFileInput';
import type { SkipPolicy } from './skipPolicy';

/** The logs found in some files and folders. The folders are listed only once, so that each log keeps its index. */
export class LogSet implements SessionInput {
  readonly #paths: string[];
  readonly #policy: SkipPolicy;
  /** By path. A file is removed when it turns out not to be a log. */
  readonly #files: Map<string, SetFileInput>;
  readonly #skipped: UnreadableLogError[];

  constructor(paths: string[], policy: SkipPolicy, hooks: SetFileHooks = {}) {
    const { files, skipped } = findFiles(paths);
    this.#paths = paths;
    this.#policy = policy;
    this.#files = new Map(files.map((file) => [file, new SetFileInput(file, hooks)]));
    this.#skipped = skipped;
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
    const files = [...this.#files];
    for (const [n, [file, input]] of files.entries()) {
      const onProgress = (share: number): void => options.onProgress?.((n + share) / files.length);
      try {
        logs.push(await input.scan({ ...options, onProgress }));
      } catch (error) {
        if (!(error instanceof UnreadableLogError) || options.signal?.aborted) throw error;
        if (!this.#policy.maySkip(file, this.#paths)) throw error;
        input.close();
        this.#files.delete(file);
        this.#skipped.push(new UnreadableLogError(this.#policy.nameOf(file, this.#paths), error.reason));
      }
    }
    if (logs.length === 0) throw new UnreadableLogError(this.#paths.join(', '), this.#policy.whyNoLogs(this.#skipped));
    return { logs, skipped: this.#skipped };
  }

  hasChanged(): boolean {
    return [...this.#files.values()].some((input) => input.hasChanged());
  }

  close(): void {
    for (const input of this.#files.values()) input.close();
  }
}
