import {
  commands,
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
import { LANGUAGE_ID, VIEW_SCHEME } from '../../../server/src/protocol/names';
import { toEditorRange } from '../convert';
import { isLog } from '../editors';
import type { Server } from '../server';

const jumpedTo = new WeakSet<TextDocument>();

/** Puts the cursor on a record, in the editor group that shows its log, whichever editor or panel has the focus. */
export async function revealRecord(server: Server, link: RecordLink): Promise<void> {
  await revealPlace(await server.request('klog/place', link));
}

export async function revealPlace(place: Place): Promise<void> {
  const uri = Uri.parse(place.uri);
  if (isViewWithoutEditor(uri)) {
    const { start } = toEditorRange(place.range);
    await openView(uri, { viewColumn: columnFor(uri), selection: new Selection(start, start) });
    return;
  }
  const document = await loadLog(uri);
  const start = editorOf(uri) ?? logEditors().at(0);
  const from = await window.showTextDocument(start?.document ?? document, {
    viewColumn: columnFor(uri),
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
  if (isViewWithoutEditor(uri)) await openView(uri, options);
  return window.showTextDocument(await loadLog(uri), options);
}

/**
 * Opens a view through VS Code's own command. A document that an extension loads stays open, with its diagnostics, for
 * minutes after its tab has closed.
 */
export async function openView(uri: Uri, options: TextDocumentShowOptions): Promise<TextDocument> {
  await commands.executeCommand('vscode.open', uri, { preview: false, ...options });
  return loadLog(uri);
}

/** Whether a jump of ours has chosen where in a document the user is. */
export function wasJumpedTo(document: TextDocument): boolean {
  return jumpedTo.has(document);
}

function isViewWithoutEditor(uri: Uri): boolean {
  return uri.scheme === VIEW_SCHEME && !editorOf(uri);
}

async function loadLog(uri: Uri): Promise<TextDocument> {
  const opened = await workspace.openTextDocument(uri);
  jumpedTo.add(opened);
  return opened.languageId === LANGUAGE_ID ? opened : languages.setTextDocumentLanguage(opened, LANGUAGE_ID);
}

/** The editor group that shows this log, or another. Failing that, one in which the log would not cover a page. */
function columnFor(uri: Uri): ViewColumn {
  const free = window.tabGroups.all.find(({ activeTab }) => !(activeTab?.input instanceof TabInputWebview));
  return (editorOf(uri) ?? logEditors().at(0))?.viewColumn ?? free?.viewColumn ?? ViewColumn.Beside;
}

function editorOf(uri: Uri): TextEditor | undefined {
  return logEditors().find(({ document }) => document.uri.toString() === uri.toString());
}

function logEditors(): TextEditor[] {
  return [window.activeTextEditor, ...window.visibleTextEditors].filter(
    (editor): editor is TextEditor => editor !== undefined && isLog(editor.document),
  );
}
