import { Uri, window, type TextDocument } from 'vscode';
import type { Filter } from '../../../server/src/protocol/server/views';
import type { ActiveLog } from '../activeLog';
import { toProtocolPosition } from '../convert';
import { activeLogEditor } from '../editors';
import { revealPlace } from '../navigation/reveal';
import type { Server } from '../server';
import { askForFilter } from './askForFilter';

const START = { line: 0, character: 0 };

/** Asks for a filter, and applies it to the log in the active editor or else to the active log. */
export async function filterLog(server: Server, activeLog: ActiveLog): Promise<void> {
  const editor = activeLogEditor();
  const uri = editor?.document.uri.toString() ?? activeLog.current?.sessionUri;
  if (!uri) return void window.showInformationMessage('Open a Kubernetes log to filter it.');
  const at = editor && toProtocolPosition(editor.selection.active);
  const filter = await askForFilter(server, await server.request('klog/filterChoices', { uri, at }));
  if (filter) await showFiltered(server, uri, filter);
}

/** Goes from the record at the cursor in a view to the same record in the log itself. */
export async function showInOriginalLog(server: Server, view: TextDocument): Promise<void> {
  const at = window.activeTextEditor ? toProtocolPosition(window.activeTextEditor.selection.active) : START;
  const place = await server.request('klog/original', { uri: view.uri.toString(), at });
  if (place) await revealPlace(place);
}

/** Opens a view of the records that pass a filter, out of the log or view at `uri`. Returns its URI. */
export async function showFiltered(server: Server, uri: string, filter: Filter): Promise<string | undefined> {
  const result = await server.requestWithProgress('Filtering the log', 'klog/filter', { uri, ...filter });
  if (!result) return undefined;
  if (result.count === 0) return void window.showInformationMessage('No record passes this filter.');
  const viewUri = Uri.parse(result.uri).toString();
  await revealPlace({ uri: viewUri, range: { start: START, end: START } });
  if (result.isCapped)
    void window.showWarningMessage(
      `Only the first ${result.count.toLocaleString('en')} records are shown. Filter this view again to narrow it.`,
    );
  return viewUri;
}
