import { TabInputText, window, type Tab, type Uri } from 'vscode';
import { VIEW_SCHEME } from '../../server/src/protocol/names';
import type { ViewSpec } from '../../server/src/protocol/server/views';

/** What a view's URI encodes. `parent` is the URI of the view's session. */
interface ViewAddress {
  parent?: string;
  view?: ViewSpec;
}

export function allTabs(): Tab[] {
  return window.tabGroups.all.flatMap((group) => group.tabs);
}

export function uriOf(tab: Tab | undefined): Uri | undefined {
  return tab?.input instanceof TabInputText ? tab.input.uri : undefined;
}

/** For a view, the URI of its session. For any other document, its own. */
export function sessionUriOf(uri: Uri): string;
export function sessionUriOf(uri: Uri | undefined): string | undefined;
export function sessionUriOf(uri: Uri | undefined): string | undefined {
  return addressOf(uri)?.parent ?? uri?.toString();
}

/** Whether a URI is that of a window: a read-only view of one page of a large log. */
export function isWindow(uri: Uri | undefined): boolean {
  return viewKindOf(uri) === 'window';
}

/** Whether a URI is that of a view that comes in pages: a window or the merged view. */
export function isPaged(uri: Uri | undefined): boolean {
  return isWindow(uri) || viewKindOf(uri) === 'merged';
}

export function viewKindOf(uri: Uri | undefined): ViewSpec['kind'] | undefined {
  return addressOf(uri)?.view?.kind;
}

/** Decodes a view's URI here, because the server does not know the document of a tab that is not visible. */
function addressOf(uri: Uri | undefined): ViewAddress | undefined {
  if (uri?.scheme !== VIEW_SCHEME) return undefined;
  try {
    return JSON.parse(Buffer.from(uri.query, 'base64url').toString()) as ViewAddress;
  } catch {
    return undefined;
  }
}
