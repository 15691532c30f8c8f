import type { Investigation } from '../diagnose/investigation';
import { ProgressLine } from '../render/progressLine';
import { parseFileShift, type FileShift } from '../session/clockShift';
import { UnknownLogError } from '../session/errors';
import { investigateFiles } from '../session/investigate';
import { settingsFrom, type SettingFlags } from './flags';
import { UsageError } from './usage';

// `runs` adds a listener for each run.
process.setMaxListeners(0);

/** Analyses the logs given on the command line, applying the flags. The files stay open until the process ends. */
export async function investigateArguments(
  paths: string[],
  flags: SettingFlags & { shift?: string[] },
): Promise<Investigation> {
  if (paths.length === 0) throw new UsageError('name a log, or - for standard input');
  const settings = settingsFrom(flags);
  const shifts = (flags.shift ?? []).map(readShiftFlag);
  const progress = new ProgressLine(process.stderr);
  try {
    const { investigation, close } = await investigateFiles(paths, {
      settings,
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
