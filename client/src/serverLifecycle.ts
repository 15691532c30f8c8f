import { commands, Disposable, window, workspace, type TextDocument } from 'vscode';
import { LANGUAGE_ID } from '../../server/src/protocol/names';
import type { Server } from './server';

/** Starts the server with the first log, and offers to restart it if it fails. */
export function registerServerLifecycle(server: Server): Disposable {
  function startFor(document: TextDocument): void {
    if (document.languageId !== LANGUAGE_ID) return;
    void commands.executeCommand('setContext', 'klogAnalyzer.inUse', true);
    void server.start();
  }

  async function report(reason: string): Promise<void> {
    const restart = 'Restart Server';
    const showOutput = 'Show Output';
    const message = `Klog Analyzer: ${reason} Logs are not analysed until it is restarted.`;
    const choice = await window.showErrorMessage(message, restart, showOutput);
    if (choice === restart) await server.restart();
    if (choice === showOutput) server.output.show();
  }

  workspace.textDocuments.forEach(startFor);
  return Disposable.from(workspace.onDidOpenTextDocument(startFor), server.onDidFail(report));
}
