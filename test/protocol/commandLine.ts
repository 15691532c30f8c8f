// Runs the built command in a folder of its own.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';

export const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'klog-cli-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

export function save(name: string, content: string | Buffer) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), content);
  return name;
}

export function cli(args: string[], input?: string | Buffer) {
  return spawnSync(process.execPath, [path.resolve('dist/cli.js'), ...args], { cwd: folder, input, encoding: 'utf8' });
}
