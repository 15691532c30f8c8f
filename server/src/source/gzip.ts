import { Readable } from 'node:stream';
import zlib from 'node:zlib';
import { DamageError } from './unpacker';

/** zlib gives nothing of the chunk in which it meets corrupt data, so a larger one would lose more. */
export const ZLIB_OPTIONS = { chunkSize: 64 * 1024 };

/** Yields what can be unpacked, and then throws `DamageError` if that is not all. */
export function gunzip(packed: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  return decompress(packed, zlib.createGunzip(ZLIB_OPTIONS), 'gzip');
}

/** Unpacks the first bytes of gzip data. Empty if they are corrupt. */
export function gunzipHead(head: Buffer): Buffer {
  try {
    return zlib.gunzipSync(head, { finishFlush: zlib.constants.Z_SYNC_FLUSH });
  } catch {
    return Buffer.alloc(0);
  }
}

/** Like `gunzip`, through any of zlib's streams. `format` names the data in the error. */
export async function* decompress(
  packed: AsyncIterable<Buffer>,
  output: zlib.Gunzip | zlib.InflateRaw,
  format: string,
): AsyncIterable<Buffer> {
  const input = Readable.from(packed, { highWaterMark: 1 });
  input.on('error', (error) => output.destroy(error)).pipe(output);
  try {
    yield* output;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('Z_')) throw error;
    // Iteration stops at an error even if the stream still holds data.
    const rest = output.read() as Buffer | null;
    if (rest) yield rest;
    throw new DamageError(`the ${format} data is ${code === 'Z_BUF_ERROR' ? 'truncated' : `corrupt (${message})`}`);
  } finally {
    input.destroy();
  }
}
