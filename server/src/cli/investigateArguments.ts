import type { Investigation } from '../diagnose/investigation';
import { DEFAULT_SETTINGS } from '../diagnose/settings';
import { MIN_SLOW_MS } from '../observe/httpTiming';
import { ProgressLine } from '../render/progressLine';
import { parseFileShift, type FileShift } from '../session/clockShift';
import { UnknownLogError } from '../session/errors';
import { investigateFiles } from '../session/investigate';
import { isSlowThreshold } from '../session/settings';
import { UsageError } from './usage';

export const SLOW_OPTION = {
  'slow-ms': { type: 'string', default: String(DEFAULT_SETTINGS.slowThresholdMs) },
} as const;

/** Analyses the logs given on the command line, applying the flags. The files stay open until the process ends. */
export async function investigateArguments(
  paths: string[],
  flags: { 'slow-ms': string; shift?: string[] },
): Promise<Investigation> {
  const slowThresholdMs = Number(flags['slow-ms']);
  if (!isSlowThreshold(slowThresholdMs)) throw new UsageError(`--slow-ms takes a number from ${MIN_SLOW_MS} up`);
  const shifts = (flags.shift ?? []).map(readShiftFlag);
  const progress = new ProgressLine(process.stderr);
  try {
    const { investigation, close } = await investigateFiles(paths, {
      settings: { slowThresholdMs },
      shifts,
      onProgress: (step, share) => progress.update(step, share),
    });
    process.on('exit', close);
    return investigation;
  } catch (error) {
    if (!(error instanceof UnknownLogError)) throw error;
    throw new UsageError(`--shift names "${error.file}", which is none of the logs`);
  } finally {
    progress.clear();
  }
}

function readShiftFlag(text: string): FileShift {
  const shift = parseFileShift(text);
  if (!shift) throw new UsageError(`--shift takes FILE=DURATION, such as etcd.log=-2h, not "${text}"`);
  return shift;
}
