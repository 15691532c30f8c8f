import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { LogSet, SELECTED_PATHS } from '../../server/src';
import type { Files } from './archives';

/** A folder that lasts until the test ends. */
export function folderOf(files: Files) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'klog-files-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** The logs in a file or a folder, open until the test ends. */
export function setAt(file: string) {
  const set = new LogSet([file], SELECTED_PATHS);
  onTestFinished(() => set.close());
  return set;
}

/** How many descriptors this process holds. Windows cannot tell. */
export function openDescriptors() {
  return process.platform === 'win32' ? 0 : fs.readdirSync('/dev/fd').length;
}
