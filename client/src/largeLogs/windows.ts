import { commands, Disposable, Uri, window, type Tab, type TextEditor } from 'vscode';
import { LANGUAGE_ID, VIEW_SCHEME } from '../../../server/src/protocol/names';
import type { WindowTarget } from '../../../server/src/protocol/server/views';
import type { ActiveLog } from '../activeLog';
import { revealPlace } from '../navigation/reveal';
import type { Server } from '../server';
import { allTabs, isWindow, sessionUriOf, uriOf } from './tabs';

const KEPT_WINDOWS = 3;

/** Paging through the windows on a log. */
export function registerWindows(server: Server, activeLog: ActiveLog): Disposable {
  /** A lens passes its window as a string, a menu as a Uri. */
  async function go(from: unknown, to: WindowTarget, otherwise: string): Promise<void> {
    const named = typeof from === 'string' || from instanceof Uri ? from.toString() : undefined;
    const uri = named ?? logEditor()?.document.uri.toString() ?? activeLog.current?.sessionUri;
    const place = uri && (await server.request('klog/window', { uri, to }));
    if (place) await revealPlace(place);
    else void window.showInformationMessage(otherwise);
  }

  async function goToLine(): Promise<void> {
    const editor = logEditor();
    const lineOf = (text: string): number => Number(text.replace(/[,\s]/g, ''));
    const answer = await window.showInputBox({
      prompt: 'The line of the log to open a window at',
      value: editor && editor.document.uri.scheme !== VIEW_SCHEME ? String(editor.selection.active.line + 1) : '',
      validateInput: (text) => (Number.isInteger(lineOf(text)) && lineOf(text) > 0 ? null : 'Enter a line number.'),
    });
    if (answer) await go(undefined, { line: lineOf(answer) - 1 }, 'This log has no records.');
  }

  /** The windows' URIs, the last one looked at first. */
  let recent: string[] = [];

  /** Every jump would leave a tab behind. A few stay, for Go Back, and so do pinned ones. */
  function closeOldWindows(shown: Tab): void {
    const key = (tab: Tab): string => String(uriOf(tab));
    if (!shown.isActive || !isWindow(uriOf(shown))) return;
    const windows = allTabs().filter((tab) => isWindow(uriOf(tab)));
    recent = [...new Set([key(shown), ...recent, ...windows.map(key)])].filter((uri) =>
      windows.some((tab) => key(tab) === uri),
    );
    const old = windows
      .filter((tab) => tab.group === shown.group && !tab.isPinned && sessionUriOf(tab) === sessionUriOf(shown))
      .sort((a, b) => recent.indexOf(key(a)) - recent.indexOf(key(b)))
      .slice(KEPT_WINDOWS);
    if (old.length > 0) void window.tabGroups.close(old, true);
  }

  return Disposable.from(
    commands.registerCommand('klogAnalyzer.nextWindow', (from) => go(from, 'next', 'This is the last window.')),
    commands.registerCommand('klogAnalyzer.previousWindow', (from) =>
      go(from, 'previous', 'This is the first window.'),
    ),
    commands.registerCommand('klogAnalyzer.lastWindow', (from) => go(from, 'end', 'This log has no records.')),
    commands.registerCommand('klogAnalyzer.windowAtLine', goToLine),
    window.tabGroups.onDidChangeTabs(({ opened, changed }) => [...opened, ...changed].forEach(closeOldWindows)),
  );
}

function logEditor(): TextEditor | undefined {
  return window.activeTextEditor?.document.languageId === LANGUAGE_ID ? window.activeTextEditor : undefined;
}
