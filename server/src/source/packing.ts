import { bytesAt, type Bytes } from './bytes';
import { gunzipHead } from './gzip';

/** Enough to hold a tar header, also when it is gzipped. */
const HEAD_BYTES = 2048;

const MAGIC = [
  ['gzip', 0, '\x1f\x8b'],
  ['zip', 0, 'PK\x03\x04'],
  ['zip', 0, 'PK\x05\x06'],
  ['tar', 257, 'ustar\0'],
  ['tar', 257, 'ustar  \0'],
  ['zstd', 0, '\x28\xb5\x2f\xfd'],
  ['xz', 0, '\xfd7zXZ'],
  ['bzip2', 4, '1AY&SY'],
] as const;

export type Archive = 'tar' | 'tar.gz' | 'zip';
export type Packing = (typeof MAGIC)[number][0] | Archive;

/** How a file is packed, by its first bytes and whatever its name. Undefined if it is not. */
export function packingOf(bytes: Bytes): Packing | undefined {
  const head = bytesAt(bytes, 0, HEAD_BYTES);
  const packing = packingByMagic(head);
  return packing === 'gzip' && packingByMagic(gunzipHead(head)) === 'tar' ? 'tar.gz' : packing;
}

/** Whether it is an archive that can be read, and so may hold several logs. */
export function isArchive(packing: Packing | undefined): packing is Archive {
  return packing === 'tar' || packing === 'tar.gz' || packing === 'zip';
}

function packingByMagic(head: Buffer): Packing | undefined {
  return MAGIC.find(([, offset, magic]) => head.toString('latin1', offset, offset + magic.length) === magic)?.[0];
}
