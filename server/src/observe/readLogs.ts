import fs from 'node:fs';
import path from 'node:path';
import type { ScanOptions } from '../log/log';
import { looksBinary } from '../source/encoding';
import { openSource } from '../source/openSource';
import { UnreadableLogError } from '../source/source';
import { ObservedLog } from './observedLog';

export interface ReadLogs {
  /** The caller closes their sources. */
  logs: ObservedLog[];
  /** The files in a folder that are no logs. */
  skipped: UnreadableLogError[];
}

/** The part of a gzipped log's progress that unpacking stands for. */
const UNPACKING_SHARE = 0.4;

/** Scans one file from disk. Throws `UnreadableLogError` if it is no log. */
export async function readLog(name: string, options: ScanOptions = {}): Promise<ObservedLog> {
  let unpacked = 0;
  const onUnpacking = (share: number): void => options.onProgress?.((unpacked = share * UNPACKING_SHARE));
  const source = await openSource(name, { ...options, onUnpacking });
  try {
    if (looksBinary(source.peek())) throw new UnreadableLogError(name, 'it is a binary file, not a log');
    const log = new ObservedLog(source);
    await log.scan({ ...options, onProgress: (share) => options.onProgress?.(unpacked + share * (1 - unpacked)) });
    const reason = log.whyNoLog();
    if (reason) throw new UnreadableLogError(name, reason);
    return log;
  } catch (error) {
    source.close();
    throw error;
  }
}

/** Scans files, and the logs within folders. A named file must be a log; a file found in a folder may be skipped. */
export async function readLogs(names: string[], options: ScanOptions = {}): Promise<ReadLogs> {
  const { files, skipped } = findFiles(names);
  const result: ReadLogs = { logs: [], skipped };
  try {
    for (const [n, file] of files.entries()) {
      const onProgress = (share: number): void => options.onProgress?.((n + share) / files.length);
      try {
        result.logs.push(await readLog(file, { ...options, onProgress }));
      } catch (error) {
        if (!(error instanceof UnreadableLogError) || names.includes(file)) throw error;
        result.skipped.push(error);
      }
    }
    if (result.logs.length === 0) throw new UnreadableLogError(names.join(', '), 'the folder holds no logs');
    return result;
  } catch (error) {
    for (const log of result.logs) log.source.close();
    throw error;
  }
}

/** The named files and those within the named folders, each once. `skipped` are the folders that cannot be listed. */
export function findFiles(names: string[]): { files: string[]; skipped: UnreadableLogError[] } {
  const seen = new Set<string>();
  const skipped: UnreadableLogError[] = [];
  const files = names.flatMap((name) =>
    isFolder(name) ? filesIn(name, seen, skipped) : isNew(name, seen) ? [name] : [],
  );
  return { files, skipped };
}

export function isFolder(name: string): boolean {
  try {
    return fs.statSync(name).isDirectory();
  } catch {
    // Opening it will say what is wrong.
    return false;
  }
}

/** Exports link one log under several names, and reading it twice would double every count. */
function isNew(name: string, seen: Set<string>): boolean {
  const stats = fs.existsSync(name) ? fs.statSync(name) : undefined;
  const real = stats?.isFile() || stats?.isDirectory() ? fs.realpathSync(name) : name;
  return seen.size < seen.add(real).size;
}

function filesIn(folder: string, seen: Set<string>, skipped: UnreadableLogError[]): string[] {
  if (!isNew(folder, seen)) return [];
  try {
    return fs
      .readdirSync(folder)
      .filter((name) => !name.startsWith('.'))
      .sort()
      .flatMap((name) => {
        const file = path.join(folder, name);
        if (isFolder(file)) return filesIn(file, seen, skipped);
        // Reading a pipe or a device found by chance could wait for ever.
        const isSpecial = fs.existsSync(file) && !fs.statSync(file).isFile();
        return !isSpecial && isNew(file, seen) ? [file] : [];
      });
  } catch (error) {
    skipped.push(new UnreadableLogError(folder, (error as Error).message));
    return [];
  }
}
