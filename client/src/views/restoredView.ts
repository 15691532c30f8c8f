import { languages, window, type TextDocument } from 'vscode';
import type { Position } from '../../../server/src/protocol/common';
import type { Views } from './views';

export function openRestoredView(views: Views, log: TextDocument, at: unknown): Promise<void> {
  return views.show(log, { kind: 'restored' }, isPosition(at) ? at : defaultPosition(log));
}

/**
 * Whether a command's argument is a position. The server's commands pass a position, but a menu passes other values.
 */
function isPosition(value: unknown): value is Position {
  return typeof value === 'object' && value !== null && 'line' in value && 'character' in value;
}

/** The cursor, if the user has moved it. Otherwise the worst incident. */
function defaultPosition(log: TextDocument): Position {
  const editors = [window.activeTextEditor, ...window.visibleTextEditors];
  const cursor = editors.find((editor) => editor?.document === log)?.selection.start;
  if (cursor && log.offsetAt(cursor) > 0) return cursor;
  const worst = languages.getDiagnostics(log.uri).find(({ source }) => source === 'klog-analyzer');
  return worst?.range.start ?? { line: 0, character: 0 };
}
