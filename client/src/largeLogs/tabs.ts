import { TabInputText, window, type Tab, type Uri } from 'vscode';
import { VIEW_SCHEME } from '../../../server/src/protocol/names';
import type { ViewSpec } from '../../../server/src/protocol/server/views';

export function allTabs(): Tab[] {
  return window.tabGroups.all.flatMap((group) => group.tabs);
}

export function uriOf(tab: Tab | undefined): Uri | undefined {
  return tab?.input instanceof TabInputText ? tab.input.uri : undefined;
}

/** The URI of the log that a tab shows, itself or in a view. */
export function sessionUriOf(tab: Tab): string | undefined {
  const uri = uriOf(tab);
  return addressOf(uri)?.parent ?? uri?.toString();
}

export function isWindow(uri: Uri | undefined): boolean {
  return addressOf(uri)?.view?.kind === 'window';
}

export function isMerged(uri: Uri | undefined): boolean {
  return addressOf(uri)?.view?.kind === 'merged';
}

/** Read from the URI, because a tab that is not on show has no document that the server knows of. */
function addressOf(uri: Uri | undefined): { parent?: string; view?: ViewSpec } | undefined {
  if (uri?.scheme !== VIEW_SCHEME) return undefined;
  try {
    return JSON.parse(Buffer.from(uri.query, 'base64url').toString());
  } catch {
    return undefined;
  }
}
