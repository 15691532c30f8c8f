import path from 'node:path';
import type { Bytes, Content } from './bytes';
import { ByteSource } from './byteSource';
import { inFolderOrder, linksLeadingOut } from './entryNames';
import { gunzip } from './gzip';
import { MAX_ARCHIVE_DEPTH } from './limits';
import { isArchive, packingOf, type Archive, type Packing } from './packing';
import { UnreadableLogError } from './source';
import type { Listing, Unpacker } from './unpacker';

/** A text that may be a log, or the reason why a file gives none. */
export type Found = ByteSource | UnreadableLogError;

/**
 * The texts in a file: its own, or those of its entries, named like the files of a folder. If an archive could not be
 * read in full, an error with the archive's own name comes first. `depth` counts the archives around the file.
 */
export async function unpack(name: string, content: Content, unpacker: Unpacker, depth: number = 0): Promise<Found[]> {
  const packing = packingOf(content.bytes);
  if (!isArchive(packing)) {
    if (packing !== 'gzip') return [sourceOf(name, content, packing)];
    const { bytes, damage } = await unpacker.store(gunzip(unpacker.chunksOf(content.bytes)));
    return [sourceOf(name, { bytes, damage: content.damage ?? damage }, packingOf(bytes))];
  }
  if (depth === MAX_ARCHIVE_DEPTH)
    return [new UnreadableLogError(name, `archives are read only ${MAX_ARCHIVE_DEPTH} levels deep; unpack it first`)];
  const listing = await list(packing, content.bytes, unpacker);
  const entries = inFolderOrder(listing.entries);
  const damaged = entries.find((entry) => entry.damage);
  const damage = content.damage ?? listing.damage ?? (damaged && `${damaged.name}: ${damaged.damage}`);
  const found: Found[][] = damage ? [[new UnreadableLogError(name, `it could not be read in full (${damage})`)]] : [];
  for (const entry of entries) found.push(await unpack(path.join(name, entry.name), entry, unpacker, depth + 1));
  const links = linksLeadingOut(listing.links, entries).map(
    (link) => new UnreadableLogError(path.join(name, link.name), 'it is a link, and links are not followed', 'other'),
  );
  return [...found.flat(), ...links];
}

/** The libraries are loaded on demand, so that `check` starts quickly. */
async function list(archive: Archive, bytes: Bytes, unpacker: Unpacker): Promise<Listing> {
  if (archive === 'zip') return (await import('./zip')).readZip(bytes, unpacker);
  const { readTar, readGzippedTar } = await import('./tar');
  return (archive === 'tar' ? readTar : readGzippedTar)(bytes, unpacker);
}

function sourceOf(name: string, content: Content, packing: Packing | undefined): Found {
  if (content.damage && content.bytes.size === 0) return new UnreadableLogError(name, content.damage);
  return packing
    ? new UnreadableLogError(name, `it is a ${packing} archive; unpack it first`)
    : new ByteSource(name, content);
}
