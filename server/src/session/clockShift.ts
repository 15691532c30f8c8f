import { parseDuration } from '../log/time';
import { UnknownLogError } from './errors';

/** Moves the clock of each log whose path ends with `file`. */
export interface FileShift {
  file: string;
  /** Milliseconds. */
  shift: number;
}

/**
 * Reads a clock shift: `0`, or a Go duration with an optional sign, such as `-2h` or `+5h 30m`. Returns milliseconds,
 * or undefined for any other text. `formatShift` is its inverse.
 */
export function parseShift(text: string): number | undefined {
  const duration = text.replace(/\s/g, '').replace(/^\+/, '');
  const shift = /^-?0$/.test(duration) ? 0 : parseDuration(duration);
  return Number.isNaN(shift) ? undefined : shift;
}

/** Reads `FILE=SHIFT`, such as `etcd.log=-2h`. Returns undefined for any other text. */
export function parseFileShift(text: string): FileShift | undefined {
  const at = text.lastIndexOf('=');
  const shift = parseShift(text.slice(at + 1));
  return at > 0 && shift !== undefined ? { file: withForwardSlashes(text.slice(0, at)), shift } : undefined;
}

/** Returns the shift of each log, in the order of `paths`. Throws `UnknownLogError` if a shift matches no log. */
export function shiftsOfLogs(paths: string[], fileShifts: FileShift[]): number[] {
  const shifts = paths.map(() => 0);
  for (const { file, shift } of fileShifts) {
    const matching = [...paths.keys()].filter((n) => `/${withForwardSlashes(paths[n])}`.endsWith(`/${file}`));
    if (matching.length === 0) throw new UnknownLogError(file);
    for (const n of matching) shifts[n] = shift;
  }
  return shifts;
}

function withForwardSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}
