import { isHidden } from './findFiles';

/** A tar header can hold a name of megabytes. */
const MAX_NAME_CHARS = 1024;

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

/** A name is untrusted text. Its parts cannot lead out of the archive, or break a line. */
function partsOf(name: string): string[] {
  return name
    .slice(-MAX_NAME_CHARS)
    .replace(/\p{Cc}/gu, '\ufffd')
    .split(/[/\\]/)
    .filter((part) => !/^\.{0,2}$/.test(part));
}
