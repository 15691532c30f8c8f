import type { ScannedLogs } from '../../diagnose/investigation';
import { findFiles } from '../../source/findFiles';
import { UnreadableLogError } from '../../source/source';
import { Spool } from '../../source/spool';
import type { LogInput, ReadOptions } from './logInput';
import { readEach } from './progress';
import { SetFileInput, type SetFileHooks } from './setFileInput';
import { SkippedFile, stateOf } from './skippedFile';
import type { SkipPolicy } from './skipPolicy';

export interface LogSetHooks extends SetFileHooks {
  /** Called when a file that was skipped has become one of the logs. */
  onJoined?: () => void;
}

/**
 * The logs found in some files, folders and archives. The folders are listed only once, and a skipped file that becomes a log is
 * added at the end, so that each log keeps its index.
 */
export class LogSet implements LogInput {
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
  async scan(options: ReadOptions = {}): Promise<ScannedLogs> {
    const parts: ScannedLogs[] = [];
    const retried = [...this.#skippedFiles].filter(([, skipped]) => skipped.isWorthReading()).map(([file]) => file);
    const files = [...this.#files.keys(), ...retried];
    const sizeOf = (file: string): number => stateOf(file)?.size ?? 0;
    await readEach(files, sizeOf, { ...options, spool: new Spool() }, async (file, part) => {
      const scanned = await this.#scanOrSkip(file, part);
      if (scanned) parts.push(scanned);
    });
    const logs = parts.flatMap((part) => part.logs);
    const skipped = [
      ...this.#skippedFolders,
      ...[...this.#skippedFiles.values()].map(({ error }) => error),
      ...parts.flatMap((part) => part.skipped).map((error) => this.#skippedError(error.path, error)),
    ];
    if (logs.length === 0)
      throw new UnreadableLogError(this.#paths.join(', '), this.#policy.whyNoLogs(skipped, this.#paths));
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

  async #scanOrSkip(file: string, options: ReadOptions): Promise<ScannedLogs | undefined> {
    const input = this.#files.get(file) ?? new SetFileInput(file, this.#hooks);
    const state = stateOf(file);
    try {
      const scanned = this.#withoutRefused(file, await input.scan(options));
      this.#files.set(file, input);
      if (this.#skippedFiles.delete(file)) this.#hooks.onJoined?.();
      return scanned;
    } catch (error) {
      if (!this.#files.has(file)) input.close();
      if (!(error instanceof UnreadableLogError) || options.signal?.aborted) throw error;
      if (!this.#policy.maySkip(file, this.#paths)) throw error;
      input.close();
      this.#files.delete(file);
      const named = this.#skippedError(file, error);
      this.#skippedFiles.set(file, new SkippedFile(file, state, named, this.#skippedFiles.get(file)));
      return undefined;
    }
  }

  /** Throws `UnreadableLogError` if the policy refuses the file itself, rather than an entry of it. */
  #withoutRefused(file: string, scanned: ScannedLogs): ScannedLogs {
    const accepted: ScannedLogs = { logs: [], skipped: [...scanned.skipped] };
    for (const log of scanned.logs) {
      const reason = this.#policy.whyRefused?.(log);
      const refusal = reason && new UnreadableLogError(log.source.name, reason);
      if (!refusal) accepted.logs.push(log);
      else if (refusal.path === file) throw refusal;
      else accepted.skipped.push(refusal);
    }
    return accepted;
  }

  #skippedError(file: string, { reason, content }: UnreadableLogError): UnreadableLogError {
    return new UnreadableLogError(this.#policy.nameOf(file, this.#paths), reason, content);
  }
}
