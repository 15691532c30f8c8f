import { window, type Disposable, type Tab } from 'vscode';
import { allTabs, isWindow, sessionUriOf, uriOf } from '../tabs';

const KEPT_WINDOWS = 3;

/**
 * Closes the tabs of old windows (pages of a large log), because every jump would leave a tab behind. Pinned tabs stay
 * open, and so do the latest few, for Go Back.
 */
export function registerOldWindowClosing(): Disposable {
  /** The URIs of the open windows, the most recently shown first. */
  let recent: string[] = [];

  function closeOldWindows(shown: Tab): void {
    const key = (tab: Tab): string => String(uriOf(tab));
    if (!shown.isActive || !isWindow(uriOf(shown))) return;
    const windows = allTabs().filter((tab) => isWindow(uriOf(tab)));
    recent = [...new Set([key(shown), ...recent, ...windows.map(key)])].filter((uri) =>
      windows.some((tab) => key(tab) === uri),
    );
    const old = windows
      .filter(
        (tab) => tab.group === shown.group && !tab.isPinned && sessionUriOf(uriOf(tab)) === sessionUriOf(uriOf(shown)),
      )
      .sort((a, b) => recent.indexOf(key(a)) - recent.indexOf(key(b)))
      .slice(KEPT_WINDOWS);
    if (old.length > 0) void window.tabGroups.close(old, true);
  }

  return window.tabGroups.onDidChangeTabs(({ opened, changed }) => [...opened, ...changed].forEach(closeOldWindows));
}
