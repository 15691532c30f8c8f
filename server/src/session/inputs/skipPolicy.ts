import path from 'node:path';
import type { ObservedLog } from '../../observe/observedLog';
import { isFolder } from '../../source/findFiles';
import type { UnreadableLogError } from '../../source/source';

/** How a log set treats and reports files that are not logs. `paths` are the files and folders that the user gave. */
export interface SkipPolicy {
  /** If this is false, an unreadable file fails the whole set. */
  maySkip(file: string, paths: string[]): boolean;
  /** The name to show for a file in the note that says it was skipped. */
  nameOf(file: string, paths: string[]): string;
  /** The reason that is given when every file was skipped. */
  whyNoLogs(skipped: UnreadableLogError[], paths: string[]): string;
  /** Why a file is taken for no log, although it has records. */
  whyRefused?(log: ObservedLog): string | undefined;
}

/** For paths that the user typed. A file given by name must be a log or an archive. One found inside may be skipped. */
export const TYPED_PATHS: SkipPolicy = {
  maySkip: (file, paths) => !paths.includes(file),
  nameOf: (file) => file,
  whyNoLogs: (skipped, paths) =>
    paths.every(isFolder) ? 'the folder holds no logs' : `the archive holds no logs${firstOf(skipped)}`,
};

/** For paths that an assistant gave. Notes or source code that quote a record must not be readable as a log. */
export const ASSISTANT_PATHS: SkipPolicy = {
  ...TYPED_PATHS,
  whyRefused(log) {
    const { records, unparsed } = log.tally();
    return unparsed > records / 2 ? 'most of its lines are in no known format, so it may not be a log' : undefined;
  },
};

/** For paths that were selected in a file list. Any file may be skipped, and the long absolute paths are shortened. */
export const SELECTED_PATHS: SkipPolicy = {
  maySkip: () => true,
  nameOf(file, paths) {
    const folder = paths.find((selected) => file.startsWith(path.join(selected, path.sep)));
    return path.relative(folder ?? path.dirname(file), file);
  },
  whyNoLogs: (skipped) => `no logs were found${firstOf(skipped)}`,
};

function firstOf(skipped: UnreadableLogError[]): string {
  return skipped.length > 0 ? ` (${skipped[0].message})` : '';
}
