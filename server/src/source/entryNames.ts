import path from 'node:path';
import { isHidden } from './findFiles';
import type { Link } from './unpacker';

/** A tar header can hold a name of megabytes. */
export const MAX_NAME_CHARS = 1024;
/** A bundle's copy of a node's folder lies deeper than the node's links say, so only this many last parts are compared. */
const COMPARED_PARTS = 3;

/**
 * The entries as `findFiles` would list them once unpacked: without the hidden ones, in order, and of several with one
 * name only the last.
 */
export function inFolderOrder<Entry extends { name: string }>(entries: Entry[]): Entry[] {
  const byPath = new Map<string, Entry>();
  for (const entry of entries) {
    const parts = partsOf(entry.name);
    // Joining with the lowest character makes the keys sort folder by folder.
    if (!parts.some(isHidden)) byPath.set(parts.join('\0'), { ...entry, name: parts.join('/') || '(no name)' });
  }
  return [...byPath].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, entry]) => entry);
}

/** The links that lead to none of the entries or their folders. `entries` are from `inFolderOrder`. */
export function linksLeadingOut(links: Link[], entries: { name: string }[]): Link[] {
  if (links.length === 0) return [];
  const endOf = (parts: string[], count: number): string =>
    parts.slice(Math.max(0, count - COMPARED_PARTS), count).join('/');
  const known = new Set(entries.flatMap(({ name }) => name.split('/').map((_, n, parts) => endOf(parts, n + 1))));
  return inFolderOrder(links).filter(({ name, target }) => {
    const parts = partsOf(path.posix.resolve('/', name, '..', target));
    return !known.has(endOf(parts, parts.length));
  });
}

/** A name is untrusted text. Its parts cannot lead out of the archive, or break a line. */
function partsOf(name: string): string[] {
  return name
    .slice(-MAX_NAME_CHARS)
    .replace(/\p{Cc}/gu, '\ufffd')
    .split(/[/\\]/)
    .filter((part) => !/^\.{0,2}$/.test(part));
}
