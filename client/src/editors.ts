import { window, type TextDocument, type TextEditor, type Uri } from 'vscode';
import type { Position } from '../../server/src/protocol/common';
import { LANGUAGE_ID, VIEW_SCHEME } from '../../server/src/protocol/names';
import { toProtocolPosition } from './convert';

/** Whether a document is a log or a view of one. A view is on the screen a moment before it gets the klog language. */
export function isLog({ languageId, uri }: TextDocument): boolean {
  return languageId === LANGUAGE_ID || uri.scheme === VIEW_SCHEME;
}

/** The active editor, if it shows a log or a view of a log. */
export function activeLogEditor(): TextEditor | undefined {
  const editor = window.activeTextEditor;
  return editor && isLog(editor.document) ? editor : undefined;
}

/** The visible editors that show a log or a view, the active one first. */
export function logEditors(): TextEditor[] {
  return [window.activeTextEditor, ...window.visibleTextEditors].filter(
    (editor): editor is TextEditor => editor !== undefined && isLog(editor.document),
  );
}

/** The most prominent editor that shows a log or a view. */
export function editorOf(uri: Uri): TextEditor | undefined {
  return logEditors().find(({ document }) => document.uri.toString() === uri.toString());
}

/** The visible editors that show a document. */
export function editorsOf(uri: string): TextEditor[] {
  return window.visibleTextEditors.filter(({ document }) => document.uri.toString() === uri);
}

/**
 * An editor's document and cursor, in the form that requests take. Of a selection it takes the start, as the light bulb
 * does: selecting a whole line leaves the cursor on the next one.
 */
export function cursorOf({ document, selection }: TextEditor): { uri: string; at: Position } {
  return { uri: document.uri.toString(), at: toProtocolPosition(selection.start) };
}
