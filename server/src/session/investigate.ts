// Convenience functions that analyse logs once. Use a `Session` for logs that change.

import { Investigation, type ScannedLogs } from '../diagnose/investigation';
import { DEFAULT_SETTINGS, type DiagnosisSettings } from '../diagnose/settings';
import { ObservedLog } from '../observe/observedLog';
import { TextSource } from '../source/source';
import { shiftsOfLogs, type FileShift } from './clockShift';
import { LogSet } from './inputs/logSet';
import { TYPED_PATHS } from './inputs/skipPolicy';

export interface InvestigateOptions {
  /** A setting that is left out has its default. */
  settings?: Partial<DiagnosisSettings>;
  shifts?: FileShift[];
}

/**
 * Reads and diagnoses files, folders and `-` (standard input). Throws `UnreadableLogError` or `UnknownLogError`.
 * The files stay open, because records are read again on demand: call `closeLogs` when done with the result.
 */
export async function investigateFiles(paths: string[], options: InvestigateOptions = {}): Promise<Investigation> {
  const set = new LogSet(paths, TYPED_PATHS);
  try {
    return diagnose(await set.scan(), options);
  } catch (error) {
    set.close();
    throw error;
  }
}

/** Diagnoses logs that are in memory. `now` decides which year is assumed for a log that does not give one. */
export async function investigateTexts(
  texts: { name: string; text: string }[],
  options: InvestigateOptions & { now?: number } = {},
): Promise<Investigation> {
  const logs = texts.map(({ name, text }) => new ObservedLog(new TextSource(name, text), options.now));
  for (const log of logs) await log.scan();
  return diagnose({ logs, skipped: [] }, options);
}

export function closeLogs({ logs }: Investigation): void {
  for (const log of logs) log.source.close();
}

function diagnose({ logs, skipped }: ScannedLogs, { settings, shifts = [] }: InvestigateOptions): Investigation {
  const paths = logs.map((log) => log.source.name);
  return new Investigation(logs, { ...DEFAULT_SETTINGS, ...settings }, shiftsOfLogs(paths, shifts), skipped);
}
