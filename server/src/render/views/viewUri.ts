import { VIEW_SCHEME } from '../../protocol/names';
import type { ViewSpec, WindowSpec } from '../../protocol/server/views';
import { filterName } from '../../query/filter/description';
import { truncate } from '../../util/wording';
import { isViewSpec } from './selections';

/** All that is needed to render a view. */
export interface ViewAddress {
  /** The URI of the log, or set of logs, that the view shows. */
  parent: string;
  view: ViewSpec;
}

export function isViewUri(uri: string): boolean {
  return uri.startsWith(`${VIEW_SCHEME}:`);
}

/**
 * The URI of a view. Its path is the tab's title, named after the file or URI `titleSource`. Its query is the address
 * in base64url, which stays the same however an editor re-encodes the URI.
 */
export function viewUri({ parent, view }: ViewAddress, titleSource: string = parent): string {
  const state = Buffer.from(JSON.stringify({ parent, view })).toString('base64url');
  return `${VIEW_SCHEME}:/${encodeURIComponent(`${stemOf(titleSource)} (${nameOf(view)}).log`)}?${state}`;
}

function nameOf(view: ViewSpec): string {
  // A slash would make a folder of the start of the title, and menus tell the kinds of view by the part in parentheses.
  if (view.kind === 'filtered') return `filtered: ${truncate(filterName(view), 40).replace(/[/\\()]|\p{Cs}/gu, ' ')}`;
  return view.kind === 'window' || (view.kind === 'merged' && view.page > 0)
    ? `${view.kind} ${view.page + 1}`
    : view.kind;
}

/** Undefined for any URI that `viewUri` did not make. */
export function parseViewUri(uri: string): ViewAddress | undefined {
  const state = isViewUri(uri) ? /\?([\w-]+)(?:#.*)?$/.exec(uri)?.[1] : undefined;
  if (state === undefined) return undefined;
  try {
    const { parent, view } = JSON.parse(Buffer.from(state, 'base64url').toString()) as Record<string, unknown>;
    return typeof parent === 'string' && !isViewUri(parent) && isViewSpec(view) ? { parent, view } : undefined;
  } catch {
    return undefined;
  }
}

/** For a view, the URI of the log or set of logs that it shows. Any other URI is returned unchanged. */
export function sessionUriOf(uri: string): string {
  return parseViewUri(uri)?.parent ?? uri;
}

/** The window that a URI names, or undefined if the URI is not a window's. */
export function windowAt(uri: string): WindowSpec | undefined {
  const view = parseViewUri(uri)?.view;
  return view?.kind === 'window' ? view : undefined;
}

/** The index of the log that a URI names the restored view of, or undefined for any other URI. */
export function restoredLogAt(uri: string): number | undefined {
  const view = parseViewUri(uri)?.view;
  return view?.kind === 'restored' ? (view.source ?? 0) : undefined;
}

function stemOf(uri: string): string {
  const path = uri.replace(/^[^:]*:|[?#].*$/g, '');
  const name = decoded(path).split(/[/\\]/).findLast(Boolean) ?? '';
  return name.replace(/(?:\.log|\.txt|\.tar|\.tgz|\.zip)?(?:\.gz)?$/i, '') || 'log';
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
