// Commands that copy or save the active log's incident report, for use in a ticket.

import { env, Uri, window, workspace } from 'vscode';
import type { ActiveLog } from '../activeLog';
import { withoutLinks } from '../escape';
import type { Server } from '../server';

export async function copyReport(server: Server, activeLog: ActiveLog): Promise<void> {
  const { name, text } = await reportOn(server, activeLog);
  await env.clipboard.writeText(text);
  const replaced = redacts()
    ? 'Its last line says what was replaced with placeholders.'
    : 'Nothing in it was replaced.';
  void window.showInformationMessage(`The incident report on ${withoutLinks(name)} is on the clipboard. ${replaced}`);
}

export async function saveReport(server: Server, activeLog: ActiveLog): Promise<void> {
  const { name, text } = await reportOn(server, activeLog);
  const folder = workspace.workspaceFolders?.at(0)?.uri;
  const target = await window.showSaveDialog({
    title: `Save the Incident Report on ${name}`,
    defaultUri: folder && Uri.joinPath(folder, 'incident-report.md'),
    filters: { Markdown: ['md'] },
  });
  if (!target) return;
  await workspace.fs.writeFile(target, Buffer.from(text));
  await window.showTextDocument(target);
}

async function reportOn(server: Server, activeLog: ActiveLog): Promise<{ name: string; text: string }> {
  const log = await activeLog.inFront();
  if (!log) throw new Error('Open a Kubernetes log to report on it.');
  return { name: log.name, text: await server.request('klog/report', { uri: log.sessionUri, redacts: redacts() }) };
}

function redacts(): boolean {
  return workspace.getConfiguration('klogAnalyzer').get('redactReports', true);
}
