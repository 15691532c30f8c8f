import type { ScannedLogs } from '../../diagnose/investigation';
import type { OpenOptions, OpenStep } from '../../source/openFile';

export interface ReadOptions extends OpenOptions {
  /** Called with the share of all the work that is done, from 0 to 1. There is no `step` while text is scanned. */
  onProgress?: (share: number, step?: OpenStep) => void;
}

/** Where the logs of a session, or some of them, come from. */
export interface LogInput {
  /** Scans to the current end of the text and returns the logs. Calls must not overlap. */
  scan(options: ReadOptions): Promise<ScannedLogs>;
  /** Polled to find out whether the text has changed since the last scan. Edits in an editor do not count. */
  hasChanged(): boolean;
  /** Frees what was read. The next scan starts from the beginning. */
  close(): void;
}
