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
import { editorsOf } from './editors';
import { onWillOpen, openInEditor } from './navigation/reveal';
import type { Server } from './server';
import { allTabs, uriOf } from './tabs';
import { showFlattenedNotice, wantsRestoring } from './views/restoreOffers';

const SEEN_KEY = 'seenLogs';
/** Someone who has waited this long for the analysis has begun to read, and is not moved. */
const PATIENCE_MS = 4000;
/** The second click of a double click may open a file again after its view has replaced it. */
const DOUBLE_CLICK_MS = 1000;
/** How many lines are shown before the trouble, and how many after it at least. */
const CONTEXT = { before: 2, after: 8 };

/** Takes a log that has just been opened to its trouble, and a flattened one to its restored view. */
export class FirstScreen implements Disposable {
  readonly #server: Server;
  readonly #state: Memento;
  readonly #subscriptions: Disposable;
  /** The logs that have had their turn, while they have a tab. This is stored, so that a reload moves nobody. */
  #seen: string[];
  /** The logs that a jump of ours is opening, at a place of its own. */
  readonly #jumpTargets = new Set<string>();
  /** The URIs of the active tab and of the one that was active before it. */
  #front: { now?: string; before?: string } = {};
  #lastReplacement = 0;

  constructor(server: Server, state: Memento) {
    this.#server = server;
    this.#state = state;
    this.#seen = state.get<string[]>(SEEN_KEY, []);
    const update = (): void => this.#update();
    this.#subscriptions = Disposable.from(
      onWillOpen((uri) => {
        if (uri.scheme !== VIEW_SCHEME && !this.#seen.includes(uri.toString())) this.#jumpTargets.add(uri.toString());
      }),
      window.onDidChangeVisibleTextEditors(update),
      window.tabGroups.onDidChangeTabs(update),
      // A log that is recognised by its content is opened again with its new language.
      workspace.onDidOpenTextDocument(update),
    );
    update();
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  #update(): void {
    const now = uriOf(window.tabGroups.activeTabGroup.activeTab)?.toString();
    if (now !== this.#front.now) this.#front = { now, before: this.#front.now };
    const open = new Set(allTabs().map((tab) => String(uriOf(tab))));
    const known = this.#seen.filter((uri) => open.has(uri));
    const editors = window.visibleTextEditors.filter(
      (editor) => isLogFile(editor) && tabOf(editor) && !known.includes(editor.document.uri.toString()),
    );
    if (editors.length === 0 && known.length === this.#seen.length) return;
    this.#seen = [...known, ...editors.map(({ document }) => document.uri.toString())];
    void this.#state.update(SEEN_KEY, this.#seen);
    for (const editor of editors) {
      if (this.#jumpTargets.delete(editor.document.uri.toString())) continue;
      this.#show(editor).catch((error: unknown) => this.#server.output.warn(String(error)));
    }
  }

  async #show(editor: TextEditor): Promise<void> {
    const { document } = editor;
    const { version } = document;
    const cameFrom = Date.now() - this.#lastReplacement > DOUBLE_CLICK_MS ? this.#front.before : undefined;
    await this.#server.start();
    const deadline = Date.now() + PATIENCE_MS;
    const place = await this.#server.request('klog/start', { uri: document.uri.toString() });
    if (!place || !isShown(editor)) return;
    const mayMove = Date.now() < deadline && document.version === version && isUntouched(editor);
    const opensAtTrouble = workspace.getConfiguration('klogAnalyzer').get('openAtTrouble', true);
    const start = opensAtTrouble ? toEditorRange(place.range).start : undefined;
    const uri = Uri.parse(place.uri);
    if (uri.scheme !== VIEW_SCHEME) {
      if (mayMove && start) skipTo(editor, start);
      return;
    }
    if (!wantsRestoring()) return;
    // Go Back leads from the view to its file. To replace the file again would leave no way further back.
    if (!mayMove || cameFrom === uri.toString()) return showFlattenedNotice(document.uri);
    this.#lastReplacement = Date.now();
    await replaceWithView(editor, uri, start);
  }
}

/** The tab is asked too, because it is the first to tell that the user has opened another file. */
function isShown(editor: TextEditor): boolean {
  return window.visibleTextEditors.includes(editor) && tabOf(editor)?.isActive === true;
}

/** Whether the editor is still at the top of its log, as it was opened. */
function isUntouched({ document, selection, visibleRanges }: TextEditor): boolean {
  return document.offsetAt(selection.end) === 0 && visibleRanges.at(0)?.start.line === 0 && !document.isDirty;
}

function skipTo(editor: TextEditor, start: Position): void {
  editor.selection = new Selection(start, start);
  const lastVisible = editor.visibleRanges.at(0)?.end.line ?? 0;
  if (Math.min(start.line + CONTEXT.after, editor.document.lineCount - 1) <= lastVisible) return;
  const top = Math.max(0, start.line - CONTEXT.before);
  editor.revealRange(new Range(top, 0, top, 0), TextEditorRevealType.AtTop);
}

/** The view takes the place of the file's tab. */
async function replaceWithView(editor: TextEditor, uri: Uri, start: Position | undefined): Promise<void> {
  const { viewColumn } = editor;
  const preview = tabOf(editor)?.isPreview;
  // An extension cannot ask where the focus is. A preview leaves it in the list that opened the file, and any other
  // way of opening a file puts it in the editor.
  const hasFocus = !preview && editor === window.activeTextEditor;
  await openInEditor(uri, { viewColumn, preview, preserveFocus: !hasFocus });
  const shown = editorsOf(uri.toString()).find((each) => each.viewColumn === viewColumn);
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
