import {
  commands,
  languages,
  Location,
  Selection,
  TextEditorRevealType,
  Uri,
  ViewColumn,
  window,
  workspace,
  type TextDocument,
  type TextDocumentShowOptions,
  type TextEditor,
} from 'vscode';
import type { Place, RecordLink } from '../../../server/src/protocol/common';
import { LANGUAGE_ID } from '../../../server/src/protocol/names';
import { toEditorRange } from '../convert';
import { isLog } from '../editors';
import { isWindow } from '../largeLogs/tabs';
import type { Server } from '../server';

/** Puts the cursor on a record, in the editor group that shows its log, whichever editor or panel has the focus. */
export async function revealRecord(server: Server, link: RecordLink): Promise<void> {
  await revealPlace(await server.request('klog/place', link));
}

export async function revealPlace(place: Place): Promise<void> {
  const uri = Uri.parse(place.uri);
  if (isWindowWithoutEditor(uri)) {
    const { start } = toEditorRange(place.range);
    const viewColumn = logEditors().at(0)?.viewColumn ?? ViewColumn.One;
    await openWindow(uri, { viewColumn, selection: new Selection(start, start) });
    await loadLog(uri);
    return;
  }
  const document = await loadLog(uri);
  const logs = logEditors();
  const start = logs.find((editor) => editor.document === document) ?? logs.at(0);
  const from = await window.showTextDocument(start?.document ?? document, {
    viewColumn: start?.viewColumn ?? ViewColumn.One,
    preview: false,
  });
  // The editor's own jump command unfolds and flashes its target. Unlike setting the selection, it also adds an entry
  // for Go Back, however short the jump is.
  const target = new Location(document.uri, toEditorRange(place.range));
  await commands.executeCommand(
    'editor.action.goToLocations',
    from.document.uri,
    from.selection.active,
    [target],
    'goto',
  );
  // That command opens a different document in a preview tab, which the next file would replace.
  if (from.document !== document) await commands.executeCommand('workbench.action.keepEditor');
}

/** Selects a place without taking the focus. `avoidColumn` is an editor group that must not be covered. */
export async function previewPlace(place: Place, avoidColumn: ViewColumn | undefined): Promise<void> {
  const editor = await openLog(Uri.parse(place.uri), avoidColumn);
  const range = toEditorRange(place.range);
  editor.selection = new Selection(range.end, range.start);
  editor.revealRange(range.with({ end: range.start }), TextEditorRevealType.InCenterIfOutsideViewport);
}

/** Shows a log without taking the focus. `avoidColumn` is an editor group that must not be covered. */
export async function openLog(uri: Uri, avoidColumn: ViewColumn | undefined): Promise<TextEditor> {
  const logs = logEditors();
  const beside = logs.find((editor) => editor.document.uri.toString() === uri.toString()) ?? logs.at(0);
  const viewColumn = beside?.viewColumn ?? (avoidColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One);
  if (isWindowWithoutEditor(uri)) await openWindow(uri, { viewColumn, preserveFocus: true });
  return window.showTextDocument(await loadLog(uri), { viewColumn, preserveFocus: true, preview: false });
}

function isWindowWithoutEditor(uri: Uri): boolean {
  return isWindow(uri) && !logEditors().some(({ document }) => document.uri.toString() === uri.toString());
}

/**
 * Opens a window through VS Code's own command. A document that an extension loads stays open, with its diagnostics,
 * for minutes after its tab has closed.
 */
async function openWindow(uri: Uri, options: TextDocumentShowOptions): Promise<void> {
  await commands.executeCommand('vscode.open', uri, { ...options, preview: false });
}

async function loadLog(uri: Uri): Promise<TextDocument> {
  const opened = await workspace.openTextDocument(uri);
  return opened.languageId === LANGUAGE_ID ? opened : languages.setTextDocumentLanguage(opened, LANGUAGE_ID);
}

function logEditors(): TextEditor[] {
  return [window.activeTextEditor, ...window.visibleTextEditors].filter(
    (editor): editor is TextEditor => editor !== undefined && isLog(editor.document),
  );
}
