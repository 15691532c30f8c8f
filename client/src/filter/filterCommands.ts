import { commands, Disposable, ProgressLocation, Uri, window } from 'vscode';
import { LANGUAGE_ID } from '../../../server/src/protocol/names';
import type { Filter } from '../../../server/src/protocol/server/views';
import type { ActiveLog } from '../activeLog';
import { toProtocolPosition } from '../convert';
import { registerLogCommand, reportingErrors } from '../logCommand';
import { revealPlace } from '../navigation/reveal';
import type { Server } from '../server';
import { askForFilter } from './askForFilter';

const START = { line: 0, character: 0 };

export function registerFilter(server: Server, activeLog: ActiveLog): Disposable {
  async function filterLog(): Promise<void> {
    const editor = window.activeTextEditor?.document.languageId === LANGUAGE_ID ? window.activeTextEditor : undefined;
    const uri = editor?.document.uri.toString() ?? activeLog.current?.sessionUri;
    if (!uri) return void window.showInformationMessage('Open a Kubernetes log to filter it.');
    const at = editor && toProtocolPosition(editor.selection.active);
    const filter = await askForFilter(server, await server.request('klog/filterChoices', { uri, at }));
    if (filter) await showFiltered(server, uri, filter);
  }

  return Disposable.from(
    commands.registerCommand('klogAnalyzer.filter', reportingErrors(filterLog)),
    registerLogCommand('klogAnalyzer.showInLog', async ({ uri }) => {
      const at = window.activeTextEditor ? toProtocolPosition(window.activeTextEditor.selection.active) : START;
      const place = await server.request('klog/original', { uri: uri.toString(), at });
      if (place) await revealPlace(place);
    }),
  );
}

/** Opens the records of the log or view at `uri` that pass. */
export async function showFiltered(server: Server, uri: string, filter: Filter): Promise<void> {
  const progress = { location: ProgressLocation.Notification, title: 'Filtering the log', cancellable: true };
  const result = await window.withProgress(progress, (_, token) =>
    server.requestUnlessCancelled('klog/filter', { uri, ...filter }, token),
  );
  if (!result) return;
  if (result.count === 0) return void window.showInformationMessage('No record passes this filter.');
  await revealPlace({ uri: Uri.parse(result.uri).toString(), range: { start: START, end: START } });
  if (!result.isCapped) return;
  void window.showWarningMessage(
    `Only the first ${result.count.toLocaleString('en')} records are shown. Filter this view again to narrow it.`,
  );
}
