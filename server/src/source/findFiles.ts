import fs from 'node:fs';
import path from 'node:path';
import { statsOf } from './diskFile';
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

/** The paths of a folder's own files and folders. Reading a pipe or a device in it could block for ever. */
export function pathsIn(folder: string): string[] {
  return fs
    .readdirSync(folder)
    .filter((name) => !isHidden(name))
    .sort()
    .map((name) => path.join(folder, name))
    .filter((file) => !isSpecial(file));
}

/** Whether a path names a pipe, a device or a socket. */
export function isSpecial(name: string): boolean {
  const stats = statsOf(name);
  return stats !== undefined && !stats.isFile() && !stats.isDirectory();
}

/** The archive that holds a log such as `bundle.tgz/logs/etcd.log`. Any other path is returned unchanged. */
export function holderOf(name: string): string {
  let holder = name;
  while (!statsOf(holder) && path.dirname(holder) !== holder) holder = path.dirname(holder);
  return statsOf(holder)?.isFile() ? holder : name;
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
    return pathsIn(folder).flatMap((file) =>
      isFolder(file) ? filesIn(file, seen, skipped) : isFirstVisit(file, seen) ? [file] : [],
    );
  } catch (error) {
    skipped.push(new UnreadableLogError(folder, (error as Error).message));
    return [];
  }
}
