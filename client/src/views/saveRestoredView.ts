import { homedir } from 'node:os';
import { posix } from 'node:path';
import { FileSystemError, Uri, window, workspace, type TextDocument } from 'vscode';
import { VIEW_SCHEME } from '../../../server/src/protocol/names';
import type { Server } from '../server';

/** Saves a log's restored view as a new file. If `destination` is not a Uri, the user is asked where to save. */
export async function saveRestoredView(server: Server, log: TextDocument, destination: unknown): Promise<void> {
  const file = await server.request('klog/file', { uri: log.uri.toString() });
  const target = destination instanceof Uri ? destination : await askForTarget(file ? Uri.parse(file.uri) : log.uri);
  if (!target) return;
  // Never overwrite a file: through a link or a case-insensitive name, it could be the original log.
  if (await exists(target)) throw new Error('That file exists. The restored log is only saved as a new file.');
  const { uri } = await server.request('klog/openView', { uri: log.uri.toString(), view: { kind: 'restored' } });
  await workspace.fs.writeFile(target, Buffer.from(await server.request('klog/viewText', { uri })));
  await window.showTextDocument(target, { preview: false });
}

async function askForTarget(log: Uri): Promise<Uri | undefined> {
  const hasFolder = log.scheme !== 'untitled' && log.scheme !== VIEW_SCHEME;
  const folder = hasFolder ? Uri.joinPath(log, '..') : (workspace.workspaceFolders?.[0]?.uri ?? Uri.file(homedir()));
  const stem = posix.basename(log.path).replace(/\.(log|txt)$/i, '');
  let defaultUri = Uri.joinPath(folder, `${stem}.restored.log`);
  for (let copy = 2; await exists(defaultUri); copy++) {
    defaultUri = Uri.joinPath(folder, `${stem}.restored-${copy}.log`);
  }
  return window.showSaveDialog({ defaultUri, title: 'Save the Restored Log as a New File' });
}

async function exists(uri: Uri): Promise<boolean> {
  try {
    await workspace.fs.stat(uri);
    return true;
  } catch (error) {
    if (error instanceof FileSystemError && error.code === 'FileNotFound') return false;
    throw error;
  }
}
