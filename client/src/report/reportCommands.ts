import { commands, Disposable, env, Uri, window, workspace } from 'vscode';
import type { ActiveLog } from '../activeLog';
import { reportingErrors } from '../logCommand';
import type { Server } from '../server';

/** The report for a ticket, on the active log. */
export function registerReportCommands(server: Server, activeLog: ActiveLog): Disposable {
  const redacts = (): boolean => workspace.getConfiguration('klogAnalyzer').get('redactReports', true);

  async function report(): Promise<string> {
    const uri = activeLog.current?.sessionUri;
    if (!uri) throw new Error('Open a Kubernetes log to report on it.');
    return server.request('klog/report', { uri, redacts: redacts() });
  }

  async function copy(): Promise<void> {
    await env.clipboard.writeText(await report());
    const replaced = redacts()
      ? 'Its last line says what was replaced with placeholders.'
      : 'Nothing in it was replaced.';
    void window.showInformationMessage(`The incident report is on the clipboard. ${replaced}`);
  }

  async function save(): Promise<void> {
    const text = await report();
    const folder = workspace.workspaceFolders?.at(0)?.uri;
    const target = await window.showSaveDialog({
      defaultUri: folder && Uri.joinPath(folder, 'incident-report.md'),
      filters: { Markdown: ['md'] },
    });
    if (!target) return;
    await workspace.fs.writeFile(target, Buffer.from(text));
    await window.showTextDocument(target);
  }

  return Disposable.from(
    commands.registerCommand('klogAnalyzer.copyReport', reportingErrors(copy)),
    commands.registerCommand('klogAnalyzer.saveReport', reportingErrors(save)),
  );
}
