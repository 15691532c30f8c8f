import { Uri, window } from 'vscode';
import { VIEW_SCHEME } from '../../../server/src/protocol/names';
import type { WindowTarget } from '../../../server/src/protocol/server/views';
import type { ActiveLog } from '../activeLog';
import { activeLogEditor } from '../editors';
import { revealPlace } from '../navigation/reveal';
import type { Server } from '../server';
import { isPaged } from '../tabs';

/**
 * Opens another window (page) of a log. `from` is the current window: a string from a code lens, or a Uri from a menu.
 */
export async function goToWindow(
  server: Server,
  activeLog: ActiveLog,
  to: WindowTarget,
  from?: unknown,
): Promise<void> {
  const fromUri = typeof from === 'string' || from instanceof Uri ? from.toString() : undefined;
  const uri = fromUri ?? activeLogEditor()?.document.uri.toString() ?? activeLog.current?.sessionUri;
  if ((to === 'next' || to === 'previous') && !(uri && isPaged(Uri.parse(uri))))
    return void window.showInformationMessage('Only a large log or a merged view is read a window at a time.');
  const place = uri && (await server.request('klog/window', { uri, to }));
  if (place) await revealPlace(place);
  else void window.showInformationMessage(whyNoWindow(to));
}

/** Asks for a line of the log, and opens a window there. */
export async function openWindowAtLine(server: Server, activeLog: ActiveLog): Promise<void> {
  const editor = activeLogEditor();
  const lineOf = (text: string): number => Number(text.replace(/[,\s]/g, ''));
  const answer = await window.showInputBox({
    prompt: 'The line of the log to open a window at',
    value: editor && editor.document.uri.scheme !== VIEW_SCHEME ? String(editor.selection.active.line + 1) : '',
    validateInput: (text) => (Number.isInteger(lineOf(text)) && lineOf(text) > 0 ? null : 'Enter a line number.'),
  });
  if (answer) await goToWindow(server, activeLog, { line: lineOf(answer) - 1 });
}

function whyNoWindow(to: WindowTarget): string {
  if (to === 'next') return 'This is the last window.';
  return to === 'previous' ? 'This is the first window.' : 'This log has no records.';
}
