import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { Investigation } from '../diagnose/investigation';
import type { DiagnosisSettings } from '../diagnose/settings';
import type { ReadLogs } from '../observe/readLogs';
import { TextSource } from '../source/source';
import type { Inputs } from './logInput';

/** A growing log is diagnosed afresh each time, so the server rests this many times as long as that took. */
const REST_FACTOR = 4;
const REST_AFTER_FAILURE_MS = 5000;

/** Keeps the investigation of some logs in step with their text and the settings. It works only when asked. */
export class Analysis {
  readonly inputs: Inputs;
  /** Milliseconds, by the log's name. */
  readonly #shifts = new Map<string, number>();
  readonly #settings: () => DiagnosisSettings;
  /** Undefined while there is text to scan. */
  #logs?: ReadLogs;
  #investigation?: Investigation;
  #work?: { done: Promise<void>; abort: AbortController };
  #closed = false;
  #restUntil = 0;
  /** Told the share of the text that has been scanned. */
  onProgress?: (share: number) => void;

  constructor(inputs: Inputs, settings: () => DiagnosisSettings) {
    this.inputs = inputs;
    this.#settings = settings;
  }

  textChanged(): void {
    this.#logs = this.#investigation = undefined;
    this.#work?.abort.abort();
  }

  shiftClock(name: string, shift: number): void {
    this.#shifts.set(name, shift);
    this.#investigation = undefined;
    if (this.#logs) this.#work?.abort.abort();
  }

  /** Whether a file has changed on disk, and it is time to read it. */
  isBehindDisk(): boolean {
    return !this.#work && performance.now() >= this.#restUntil && this.inputs.hasChanged();
  }

  /** The investigation of the text as it is when this resolves. The next scan changes its logs, so use it at once. */
  async current(): Promise<Investigation> {
    while (this.#investigation?.settings !== this.#settings()) {
      if (this.#closed) throw new ResponseError(LSPErrorCodes.ContentModified, 'The log was closed.');
      if (!this.#work) {
        const abort = new AbortController();
        this.#work = { abort, done: this.#catchUp(abort.signal).finally(() => (this.#work = undefined)) };
      }
      await this.#work.done;
    }
    return this.#investigation;
  }

  close(): void {
    this.#closed = true;
    this.textChanged();
    if (!this.#work) this.inputs.close();
  }

  async #catchUp(signal: AbortSignal): Promise<void> {
    try {
      const logs = this.#logs ?? (await this.inputs.scan({ signal, onProgress: (share) => this.onProgress?.(share) }));
      signal.throwIfAborted();
      this.#logs = logs;
      const start = performance.now();
      const investigation = await this.#investigate(logs, signal);
      signal.throwIfAborted();
      this.#investigation = investigation;
      this.#restUntil = performance.now() + (performance.now() - start) * REST_FACTOR;
    } catch (error) {
      if (signal.aborted) return;
      // A half-made log cannot be trusted: the next attempt starts afresh.
      this.#logs = undefined;
      this.inputs.close();
      this.#restUntil = performance.now() + REST_AFTER_FAILURE_MS;
      throw error;
    } finally {
      if (this.#closed) this.inputs.close();
    }
  }

  /** A document in the editor is small, and a stream of edits would never let a diagnosis in turns end. */
  async #investigate(read: ReadLogs, signal: AbortSignal): Promise<Investigation> {
    const { logs, skipped } = read;
    const shifts = logs.map((log) => this.#shifts.get(log.source.name) ?? 0);
    return logs.some((log) => log.source instanceof TextSource)
      ? new Investigation(logs, this.#settings(), shifts, skipped)
      : Investigation.inTurns(read, this.#settings(), shifts, signal);
  }
}
