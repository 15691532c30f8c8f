import {
  commands,
  EventEmitter,
  languages,
  Location,
  Selection,
  TabInputWebview,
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
import { editorOf, logEditors } from '../editors';
import type { Server } from '../server';
import { allTabs, uriOf } from '../tabs';

const opening = new EventEmitter<Uri>();

/** Fires before a jump of ours opens a document that is not on the screen. */
export const onWillOpen = opening.event;

/** Puts the cursor on a record, in the editor group that shows its log, whichever editor or panel has the focus. */
export async function revealRecord(server: Server, link: RecordLink): Promise<void> {
  await revealPlace(await server.request('klog/place', link));
}

export async function revealPlace(place: Place): Promise<void> {
  const uri = Uri.parse(place.uri);
  const range = toEditorRange(place.range);
  if (!editorOf(uri))
    return openInEditor(uri, { viewColumn: columnFor(uri), selection: new Selection(range.start, range.start) });
  const from = await window.showTextDocument(await loadLog(uri), { viewColumn: columnFor(uri), preview: false });
  // The editor's own jump command unfolds and flashes its target. Unlike setting the selection, it also adds an entry
  // for Go Back, however short the jump is.
  const target = new Location(uri, range);
  await commands.executeCommand('editor.action.goToLocations', uri, from.selection.active, [target], 'goto');
}

/** Selects a place without taking the focus. */
export async function previewPlace(place: Place): Promise<void> {
  const editor = await openLog(Uri.parse(place.uri));
  const range = toEditorRange(place.range);
  editor.selection = new Selection(range.end, range.start);
  editor.revealRange(range.with({ end: range.start }), TextEditorRevealType.InCenterIfOutsideViewport);
}

/** Shows a log without taking the focus. */
export async function openLog(uri: Uri): Promise<TextEditor> {
  const options = { viewColumn: columnFor(uri), preserveFocus: true, preview: false };
  if (!editorOf(uri)) await openInEditor(uri, options);
  return window.showTextDocument(await loadLog(uri), options);
}

/**
 * Opens a log or a view through VS Code's own command. A document that an extension loads stays open, with its
 * diagnostics, for minutes after its tab has closed.
 */
export async function openInEditor(uri: Uri, options: TextDocumentShowOptions): Promise<void> {
  opening.fire(uri);
  await commands.executeCommand('vscode.open', uri, { preview: false, ...options });
  // The user may have opened another file in its place meanwhile.
  if (allTabs().some((tab) => String(uriOf(tab)) === uri.toString())) await loadLog(uri);
}

async function loadLog(uri: Uri): Promise<TextDocument> {
  const opened = await workspace.openTextDocument(uri);
  return opened.languageId === LANGUAGE_ID ? opened : languages.setTextDocumentLanguage(opened, LANGUAGE_ID);
}

/** The editor group that shows this log, or another. Failing that, one in which the log would not cover a page. */
function columnFor(uri: Uri): ViewColumn {
  const free = window.tabGroups.all.find(({ activeTab }) => !(activeTab?.input instanceof TabInputWebview));
  return (editorOf(uri) ?? logEditors().at(0))?.viewColumn ?? free?.viewColumn ?? ViewColumn.Beside;
}
