import { QuestionError } from '../query/errors';
import type { OpenedRuns, Run } from '../render/answers/runs';
import { isFolder, pathsIn } from '../source/findFiles';
import { UnreadableLogError } from '../source/source';

/** Opens each path as a run. One folder stands for the logs, folders and archives in it. Throws `QuestionError`. */
export async function openRuns<Each extends Run>(
  paths: string[],
  open: (path: string) => Promise<Each>,
): Promise<OpenedRuns<Each>> {
  const isOneFolder = paths.length === 1 && isFolder(paths[0]);
  const opened: OpenedRuns<Each> = { runs: [], skipped: [] };
  for (const path of isOneFolder ? pathsIn(paths[0]) : paths) {
    try {
      opened.runs.push(await open(path));
    } catch (error) {
      if (!isOneFolder || !(error instanceof UnreadableLogError)) throw error;
      opened.skipped.push(`Skipped ${error.message}.`);
    }
  }
  if (opened.runs.length < 2)
    throw new QuestionError(
      'Choose two or more runs, or a folder that holds them. A run is a log, a folder or an archive.',
    );
  return opened;
}
