import { window, type TextEditor } from 'vscode';
import type { Position } from '../../server/src/protocol/common';
import { LANGUAGE_ID } from '../../server/src/protocol/names';
import { toProtocolPosition } from './convert';

/** The active editor, if it shows a log or a view of a log. */
export function activeLogEditor(): TextEditor | undefined {
  return window.activeTextEditor?.document.languageId === LANGUAGE_ID ? window.activeTextEditor : undefined;
}

/**
 * An editor's document and cursor, in the form that requests take. Of a selection it takes the start, as the light bulb
 * does: selecting a whole line leaves the cursor on the next one.
 */
export function cursorOf({ document, selection }: TextEditor): { uri: string; at: Position } {
  return { uri: document.uri.toString(), at: toProtocolPosition(selection.start) };
}
