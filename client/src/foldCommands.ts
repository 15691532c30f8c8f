import { commands, window, type TextDocument } from 'vscode';
import type { Server } from './server';

const NOTHING_TO_FOLD = {
  traces: 'This log has no traces that span several lines.',
  routine: 'This log has no runs of routine records.',
};
/** A number of fold levels that is larger than the nesting depth of any trace. */
const EVERY_LEVEL = 100;

/** Folds or unfolds all of a log's traces, or all of its runs of routine records. */
export async function changeFolds(
  server: Server,
  log: TextDocument,
  action: 'fold' | 'unfold',
  what: 'traces' | 'routine',
): Promise<void> {
  const selectionLines = await server.request('klog/foldLines', { uri: log.uri.toString(), what });
  if (selectionLines.length === 0) {
    const flattened = server.analysisOf(log.uri)?.layout === 'flattened';
    const hint = 'This log has lost its line breaks. Run "Klog: Open Restored View" and fold there.';
    void window.showInformationMessage(flattened ? hint : NOTHING_TO_FOLD[what]);
    return;
  }
  // The editor's fold commands act on whichever editor has the focus.
  await window.showTextDocument(log, window.visibleTextEditors.find(({ document }) => document === log)?.viewColumn);
  // Without `levels`, folding a folded line would fold its parent.
  const levels = action === 'fold' ? 1 : EVERY_LEVEL;
  await commands.executeCommand(`editor.${action}`, { selectionLines, levels, direction: 'down' });
}
