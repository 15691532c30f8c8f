import zlib from 'node:zlib';
import type { Entry } from 'yauzl';
import { rangeOf, type Bytes, type Content } from './bytes';
import { decompress, ZLIB_OPTIONS } from './gzip';
import { DamageError, damageIn, type Unpacker } from './unpacker';

const ENCRYPTED_FLAG = 0x1;
const STORED = 0;
const DEFLATED = 8;
const OTHER_METHODS: Record<number, string> = { 9: 'Deflate64', 12: 'bzip2', 14: 'LZMA', 93: 'zstd', 95: 'xz' };

/** What both the directory and an entry's own header say of it. */
type Facts = Pick<Entry, 'generalPurposeBitFlag' | 'compressionMethod' | 'uncompressedSize' | 'crc32'>;

/**
 * Unpacks one entry. Without `hasSizes`, its size and checksum are unknown and `packed` goes on past its end.
 * `packedSize` is how much of `packed` was used.
 */
export async function unzipEntry(
  packed: Bytes,
  facts: Facts,
  hasSizes: boolean,
  unpacker: Unpacker,
): Promise<Content & { packedSize: number }> {
  const refusal = whyUnreadable(facts, hasSizes);
  if (refusal) return { bytes: rangeOf(packed, 0, 0), damage: refusal, packedSize: 0 };
  const chunks = unpacker.chunksOf(packed);
  if (facts.compressionMethod === STORED)
    return { bytes: packed, damage: await damageIn(verified(chunks, facts), () => undefined), packedSize: packed.size };
  const inflater = zlib.createInflateRaw(ZLIB_OPTIONS);
  const inflated = decompress(chunks, inflater, 'zip');
  const content = await unpacker.store(hasSizes ? verified(inflated, facts) : inflated);
  return { ...content, packedSize: inflater.bytesWritten };
}

function whyUnreadable({ generalPurposeBitFlag, compressionMethod: method }: Facts, hasSizes: boolean): string | false {
  if (generalPurposeBitFlag & ENCRYPTED_FLAG) return 'it is encrypted';
  if (method === STORED) return !hasSizes && 'its size is lost';
  return method !== DEFLATED && `its compression (${OTHER_METHODS[method] ?? `method ${method}`}) is not supported`;
}

/** Passes the chunks on, and throws `DamageError` if they do not have the entry's size and checksum. */
async function* verified(chunks: AsyncIterable<Buffer>, { uncompressedSize, crc32 }: Facts): AsyncIterable<Buffer> {
  // Node has this function from 20.15.
  const hasChecksums = typeof zlib.crc32 === 'function';
  let size = 0;
  let checksum = 0;
  for await (const chunk of chunks) {
    yield chunk;
    size += chunk.length;
    if (size > uncompressedSize) throw new DamageError('the zip data is corrupt (incorrect length)');
    if (hasChecksums) checksum = zlib.crc32(chunk, checksum);
  }
  if (size < uncompressedSize) throw new DamageError('the zip data is truncated');
  if (hasChecksums && checksum !== crc32) throw new DamageError('the zip data is corrupt (incorrect data check)');
}
