import { isUtf8 } from 'node:buffer';
import { constants } from 'node:fs';
import * as yauzl from 'yauzl';
import { bytesAt, rangeOf, type Bytes } from './bytes';
import { MAX_NAME_CHARS } from './entryNames';
import type { Listing, Unpacker } from './unpacker';
import { unzipEntry } from './zipEntry';

const SIZES_FOLLOW_FLAG = 0x8;
const UTF8_NAME_FLAG = 0x800;
/** A size that only says that the real one is in a Zip64 field. */
const ZIP64_SIZE = 0xffffffff;
const HEADER_MAGIC = 'PK\x03\x04';
/** The most bytes that can stand between an entry's data and the next header. */
const MAX_DESCRIPTOR_BYTES = 24;
const OPTIONS = { autoClose: false, decodeStrings: false, validateEntrySizes: false };

/** Unpacks a zip archive. It is refused from its directory alone if that shows it to be past the limits. */
export async function readZip(bytes: Bytes, unpacker: Unpacker): Promise<Listing> {
  const zip = await yauzl.fromRandomAccessReaderPromise(new Reader(bytes), bytes.size, OPTIONS).catch(() => undefined);
  unpacker.budget.expectEntries(zip?.entryCount ?? 0);
  const directory = zip && (await directoryOf(zip).catch(() => undefined));
  if (!directory)
    return {
      entries: await readWithoutDirectory(bytes, unpacker),
      links: [],
      damage: 'the zip data is truncated or corrupt',
    };
  for (const entry of directory) unpacker.budget.addEntry(Math.max(entry.uncompressedSize, entry.compressedSize));
  const listing: Listing = { entries: [], links: [] };
  for (const entry of directory) {
    const name = nameOf(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields);
    if (name.endsWith('/')) continue;
    const header = await headerAt(bytes, entry.relativeOffsetOfLocalHeader);
    const content = header
      ? await unzipEntry(rangeOf(bytes, header.fileDataStart, entry.compressedSize), entry, true, unpacker)
      : { bytes: rangeOf(bytes, 0, 0), damage: 'the zip data is corrupt' };
    if (isLink(entry)) listing.links.push({ name, target: bytesAt(content.bytes, 0, MAX_NAME_CHARS).toString() });
    else listing.entries.push({ name, ...content });
  }
  return listing;
}

async function directoryOf(zip: yauzl.ZipFile): Promise<yauzl.Entry[]> {
  const entries: yauzl.Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);
  return entries;
}

/** The directory is at the end, so a cut archive has none. This goes from each entry's own header to the next. */
async function readWithoutDirectory(bytes: Bytes, unpacker: Unpacker): Promise<Listing['entries']> {
  const entries: Listing['entries'] = [];
  for (let header = await headerAt(bytes, 0); header;) {
    const { fileDataStart, generalPurposeBitFlag: flags, compressedSize } = header;
    const hasSizes = !(flags & SIZES_FOLLOW_FLAG) && compressedSize !== ZIP64_SIZE;
    unpacker.budget.addEntry(hasSizes ? header.uncompressedSize : 0);
    const packed = rangeOf(bytes, fileDataStart, hasSizes ? compressedSize : Infinity);
    const { packedSize, ...content } = await unzipEntry(packed, header, hasSizes, unpacker);
    const name = nameOf(flags, header.fileName, []);
    if (!name.endsWith('/')) entries.push({ name, ...content });
    const end = fileDataStart + (hasSizes ? compressedSize : packedSize);
    const gap = bytesAt(bytes, end, MAX_DESCRIPTOR_BYTES + HEADER_MAGIC.length).indexOf(HEADER_MAGIC);
    header = gap < 0 ? undefined : await headerAt(bytes, end + gap);
  }
  return entries;
}

/** Undefined if there is no whole header. It does not ask whether the entry's data is all there. */
function headerAt(bytes: Bytes, position: number): Promise<yauzl.LocalFileHeader | undefined> {
  const zip = new yauzl.ZipFile(new Reader(bytes), 0, bytes.size, 0, '', false, true, false, false);
  const entry = Object.assign(new yauzl.Entry(), { relativeOffsetOfLocalHeader: position, compressedSize: 0 });
  return zip.readLocalFileHeaderPromise(entry).catch(() => undefined);
}

function nameOf(flags: number, name: Buffer, extraFields: yauzl.ExtraField[]): string {
  // The zip command writes UTF-8 names without saying so.
  return yauzl.getFileNameLowLevel(isUtf8(name) ? UTF8_NAME_FLAG : flags, name, extraFields, false);
}

function isLink({ externalFileAttributes }: yauzl.Entry): boolean {
  return ((externalFileAttributes >>> 16) & constants.S_IFMT) === constants.S_IFLNK;
}

/** Lets yauzl read the directory and the headers. */
class Reader extends yauzl.RandomAccessReader {
  readonly #bytes: Bytes;

  constructor(bytes: Bytes) {
    super();
    this.#bytes = bytes;
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    callback: (error: Error | null, bytesRead: number) => void,
  ): void {
    callback(null, rangeOf(this.#bytes, position).read(buffer.subarray(offset, offset + length), 0).length);
  }
}
