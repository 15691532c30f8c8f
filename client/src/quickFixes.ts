import { CodeAction, window } from 'vscode';
import type { Middleware } from 'vscode-languageclient';

/**
 * Removes the arguments from the quick fixes at the cursor. Without arguments, their commands act on the cursor's record.
 *
 * VS Code forgets a quick fix's arguments whenever the diagnostics change, even while its menu is open. In a growing log
 * the fix would then fail with "Actual command not found".
 */
export const provideCodeActions: Middleware['provideCodeActions'] = async (document, range, context, token, next) => {
  const editor = window.activeTextEditor;
  const isAtCursor = editor?.document === document && editor.selection.isEqual(range);
  const actions = await next(document, range, context, token);
  if (!isAtCursor) return actions;
  for (const action of actions ?? []) {
    if (action instanceof CodeAction) delete action.command?.arguments;
  }
  return actions;
};
