import fs from 'node:fs';
import path from 'node:path';
import { UnreadableLogError } from './source';

/** Lists the given files and those within the given folders, each once. `skipped` are the folders that cannot be listed. */
export function findFiles(paths: string[]): { files: string[]; skipped: UnreadableLogError[] } {
  const seen = new Set<string>();
  const skipped: UnreadableLogError[] = [];
  const files = paths.flatMap((name) =>
    isFolder(name) ? filesIn(name, seen, skipped) : isFirstVisit(name, seen) ? [name] : [],
  );
  return { files, skipped };
}

export function isFolder(name: string): boolean {
  try {
    return fs.statSync(name).isDirectory();
  } catch {
    // Treat the path as a file: the attempt to open it will report what is wrong.
    return false;
  }
}

/** Whether a file or folder of this name is left out of a folder or an archive. */
export function isHidden(name: string): boolean {
  return name.startsWith('.');
}

/** Compares real paths, because exports link one log under several names and reading it twice would double every count. */
function isFirstVisit(name: string, seen: Set<string>): boolean {
  const stats = fs.existsSync(name) ? fs.statSync(name) : undefined;
  const real = stats?.isFile() || stats?.isDirectory() ? fs.realpathSync(name) : name;
  return seen.size < seen.add(real).size;
}

function filesIn(folder: string, seen: Set<string>, skipped: UnreadableLogError[]): string[] {
  if (!isFirstVisit(folder, seen)) return [];
  try {
    return fs
      .readdirSync(folder)
      .filter((name) => !isHidden(name))
      .sort()
      .flatMap((name) => {
        const file = path.join(folder, name);
        if (isFolder(file)) return filesIn(file, seen, skipped);
        // Reading a pipe or a device that happens to be in the folder could block for ever.
        const isSpecial = fs.existsSync(file) && !fs.statSync(file).isFile();
        return !isSpecial && isFirstVisit(file, seen) ? [file] : [];
      });
  } catch (error) {
    skipped.push(new UnreadableLogError(folder, (error as Error).message));
    return [];
  }
}
