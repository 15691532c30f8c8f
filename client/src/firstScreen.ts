import {
  Disposable,
  Range,
  Selection,
  TextEditorRevealType,
  Uri,
  window,
  workspace,
  type Memento,
  type Position,
  type Tab,
  type TextEditor,
} from 'vscode';
import { LANGUAGE_ID, VIEW_SCHEME } from '../../server/src/protocol/names';
import { toEditorRange } from './convert';
import { openView, wasJumpedTo } from './navigation/reveal';
import type { Server } from './server';
import { allTabs, uriOf } from './tabs';
import { showFlattenedNotice, wantsRestoring } from './views/restoreOffers';

const SEEN_KEY = 'seenLogs';
/** Someone who has waited this long for the analysis has begun to read, and is not moved. */
const PATIENCE_MS = 4000;
/** How many lines are shown before the trouble, and how many after it at least. */
const CONTEXT = { before: 2, after: 8 };

/** Takes a log that has just been opened to its trouble, and a flattened one to its restored view. */
export function registerFirstScreen(server: Server, state: Memento): Disposable {
  /** The logs that have had their turn, while they have a tab. This is stored, so that a reload moves nobody. */
  let seen = state.get<string[]>(SEEN_KEY, []);

  function update(): void {
    const open = new Set(allTabs().map((tab) => String(uriOf(tab))));
    const known = seen.filter((uri) => open.has(uri));
    const editors = window.visibleTextEditors.filter(
      (editor) => isLogFile(editor) && tabOf(editor) && !known.includes(editor.document.uri.toString()),
    );
    if (editors.length === 0 && known.length === seen.length) return;
    seen = [...known, ...editors.map(({ document }) => document.uri.toString())];
    void state.update(SEEN_KEY, seen);
    for (const editor of editors)
      showFirstScreen(server, editor).catch((error: unknown) => server.output.warn(String(error)));
  }

  update();
  return Disposable.from(
    window.onDidChangeVisibleTextEditors(update),
    window.tabGroups.onDidChangeTabs(update),
    // A log that is recognised by its content is opened again with its new language.
    workspace.onDidOpenTextDocument(update),
  );
}

async function showFirstScreen(server: Server, editor: TextEditor): Promise<void> {
  const { document } = editor;
  const { version } = document;
  await server.start();
  const deadline = Date.now() + PATIENCE_MS;
  const place = await server.request('klog/start', { uri: document.uri.toString() });
  if (!place || wasJumpedTo(document)) return;
  const mayMove = Date.now() < deadline && document.version === version && isUntouched(editor);
  const opensAtTrouble = workspace.getConfiguration('klogAnalyzer').get('openAtTrouble', true);
  const start = opensAtTrouble ? toEditorRange(place.range).start : undefined;
  const uri = Uri.parse(place.uri);
  if (uri.scheme !== VIEW_SCHEME) {
    if (mayMove && start) skipTo(editor, start);
  } else if (wantsRestoring()) {
    await (mayMove ? replaceWithView(editor, uri, start) : showFlattenedNotice(document.uri));
  }
}

/** Whether the editor is on the screen, and still at the top of its log as it was opened. */
function isUntouched(editor: TextEditor): boolean {
  const { document, selection, visibleRanges } = editor;
  const isAtTop = document.offsetAt(selection.end) === 0 && visibleRanges.at(0)?.start.line === 0;
  return isAtTop && !document.isDirty && window.visibleTextEditors.includes(editor);
}

function skipTo(editor: TextEditor, start: Position): void {
  editor.selection = new Selection(start, start);
  const lastVisible = editor.visibleRanges.at(0)?.end.line ?? 0;
  if (Math.min(start.line + CONTEXT.after, editor.document.lineCount - 1) <= lastVisible) return;
  const top = Math.max(0, start.line - CONTEXT.before);
  editor.revealRange(new Range(top, 0, top, 0), TextEditorRevealType.AtTop);
}

/** The view takes the place of the file's tab, and the focus stays where it is. */
async function replaceWithView(editor: TextEditor, uri: Uri, start: Position | undefined): Promise<void> {
  const { viewColumn } = editor;
  const view = await openView(uri, { viewColumn, preserveFocus: true, preview: tabOf(editor)?.isPreview });
  const shown = window.visibleTextEditors.find((each) => each.document === view && each.viewColumn === viewColumn);
  if (!shown) return;
  if (start && isUntouched(shown)) skipTo(shown, start);
  const tab = tabOf(editor, viewColumn);
  if (tab && !tab.isDirty && !tab.isPinned) await window.tabGroups.close(tab, true);
}

function isLogFile({ document }: TextEditor): boolean {
  return document.languageId === LANGUAGE_ID && document.uri.scheme !== VIEW_SCHEME;
}

/** Undefined for an editor that has no tab of its own, such as one side of a diff. */
function tabOf(editor: TextEditor, viewColumn: number | undefined = editor.viewColumn): Tab | undefined {
  const uri = editor.document.uri.toString();
  return allTabs().find((tab) => tab.group.viewColumn === viewColumn && String(uriOf(tab)) === uri);
}
