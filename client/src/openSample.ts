import { Uri, window } from 'vscode';
import { revealRecord } from './navigation/reveal';
import type { Server } from './server';

/** Opens the recorded log that comes with the extension, at its worst incident. */
export async function openSample(server: Server, extension: Uri): Promise<void> {
  const sample = Uri.joinPath(extension, 'samples', 'kube-apiserver.log');
  await window.showTextDocument(sample, { preview: false });
  const link = (await server.request('klog/list', { uri: sample.toString(), order: 'worst' })).at(0)?.link;
  if (link) await revealRecord(server, link);
}
