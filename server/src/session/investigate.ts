// Convenience functions that analyse logs once. Use a `Session` for logs that change.

import { Investigation } from '../diagnose/investigation';
import { DEFAULT_SETTINGS, type DiagnosisSettings } from '../diagnose/settings';
import { ObservedLog } from '../observe/observedLog';
import type { Step } from '../render/progressLine';
import { TextSource } from '../source/textSource';
import { shiftsOfLogs, type FileShift } from './clockShift';
import { LogSet } from './inputs/logSet';
import { TYPED_PATHS } from './inputs/skipPolicy';

export interface InvestigateOptions {
  /** A setting that is left out has its default. */
  settings?: Partial<DiagnosisSettings>;
  shifts?: FileShift[];
}

/**
 * Reads and diagnoses files, folders, archives and `-` (standard input). Throws `UnreadableLogError` or
 * `UnknownLogError`. The files stay open, because records are read again on demand: call `close` when done.
 */
export async function investigateFiles(
  paths: string[],
  options: InvestigateOptions & { onProgress?: (step: Step, share: number) => void } = {},
): Promise<{ investigation: Investigation; close: () => void }> {
  const set = new LogSet(paths, TYPED_PATHS);
  try {
    const scanned = await set.scan({ onProgress: (share, step) => options.onProgress?.(step ?? 'reading', share) });
    options.onProgress?.('diagnosing', 1);
    // In turns, so that progress can be shown meanwhile.
    const { signal } = new AbortController();
    const investigation = await Investigation.inTurns(
      scanned,
      settingsOf(options),
      shiftsOf(scanned.logs, options),
      signal,
    );
    return { investigation, close: () => set.close() };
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
  return new Investigation(logs, settingsOf(options), shiftsOf(logs, options));
}

function settingsOf({ settings }: InvestigateOptions): DiagnosisSettings {
  return { ...DEFAULT_SETTINGS, ...settings };
}

function shiftsOf(logs: ObservedLog[], { shifts = [] }: InvestigateOptions): number[] {
  const paths = logs.map((log) => log.source.name);
  return shiftsOfLogs(paths, shifts);
}
