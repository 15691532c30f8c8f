import type { ScannedLogs } from '../../diagnose/investigation';
import type { ScanOptions } from '../../log/log';
import type { ObservedLog } from '../../observe/observedLog';

/** Where one log of a session comes from. */
export interface LogInput {
  /** Scans to the current end of the text and returns the log. Calls must not overlap. */
  scan(options: ScanOptions): Promise<ObservedLog>;
  /** Polled to find out whether the text has changed since the last scan. Edits in an editor do not count. */
  hasChanged(): boolean;
  /** Frees what was read. The next scan starts from the beginning. */
  close(): void;
}

/** Where all the logs of a session come from. */
export interface SessionInput extends Omit<LogInput, 'scan'> {
  scan(options: ScanOptions): Promise<ScannedLogs>;
}

/** The input of a session that has only one log. */
export function singleLog(input: LogInput): SessionInput {
  return {
    scan: async (options) => ({ logs: [await input.scan(options)], skipped: [] }),
    hasChanged: () => input.hasChanged(),
    close: () => input.close(),
  };
}
