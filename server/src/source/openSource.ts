import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import zlib from 'node:zlib';
import { FileSource } from './fileSource';
import { MAX_SPOOLED_BYTES } from './limits';
import { UnreadableLogError } from './source';

const REASONS: Record<string, string> = {
  ENOENT: 'no such file',
  ENOTDIR: 'no such file',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ENOSPC: 'there is no room in the temporary folder to unpack it',
};

const ARCHIVES: [name: string, offset: number, magic: string][] = [
  ['zip', 0, 'PK\x03\x04'],
  ['zstd', 0, '\x28\xb5\x2f\xfd'],
  ['xz', 0, '\xfd7zXZ'],
  ['bzip2', 0, 'BZh9'],
  ['tar', 257, 'ustar'],
];

export interface OpenOptions {
  signal?: AbortSignal;
  maxSpooledBytes?: number;
  /** Called with the share of a gzipped file that has been unpacked. */
  onUnpacking?: (share: number) => void;
}

/** Opens a file, a gzipped file, a pipe, or standard input for `-`. Throws `UnreadableLogError`. */
export async function openSource(name: string, options: OpenOptions = {}): Promise<FileSource> {
  const folders: string[] = [];
  const release = (): void => folders.forEach((folder) => fs.rmSync(folder, { recursive: true, force: true }));
  const spool = async (input: AsyncIterable<Buffer>): Promise<string> => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'klog-analyzer-'));
    folders.push(folder);
    const file = path.join(folder, 'spool');
    await pipeline(limited(name, input, options), fs.createWriteStream(file), { signal: options.signal });
    return file;
  };
  try {
    const stats = name === '-' ? undefined : fs.statSync(name);
    if (stats?.isDirectory()) throw new UnreadableLogError(name, 'it is a folder, not a log');
    let file = stats?.isFile() ? name : await spool(stats ? fs.createReadStream(name) : process.stdin);
    let damage: string | undefined;
    if (headOf(file).startsWith('\x1f\x8b')) {
      file = await spool(gunzip(file, options, (reason) => (damage = reason)));
      if (damage && fs.statSync(file).size === 0) throw new UnreadableLogError(name, damage);
    }
    const head = headOf(file);
    const archive = ARCHIVES.find(([, offset, magic]) => head.startsWith(magic, offset));
    if (archive) throw new UnreadableLogError(name, `it is a ${archive[0]} archive; unpack it first`);
    const source = new FileSource(name, file, damage, release);
    // An open file can still be read once it is deleted. Deleting it now leaves no copy even if the process is killed.
    if (process.platform !== 'win32') release();
    return source;
  } catch (error) {
    release();
    if (error instanceof UnreadableLogError || options.signal?.aborted) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    throw new UnreadableLogError(name, REASONS[code ?? ''] ?? message);
  }
}

function headOf(file: string): string {
  const head = Buffer.alloc(512);
  const handle = fs.openSync(file, 'r');
  try {
    return head.toString('latin1', 0, fs.readSync(handle, head));
  } finally {
    fs.closeSync(handle);
  }
}

async function* limited(name: string, input: AsyncIterable<Buffer>, options: OpenOptions): AsyncIterable<Buffer> {
  const limit = options.maxSpooledBytes ?? MAX_SPOOLED_BYTES;
  let total = 0;
  for await (const bytes of input) {
    total += bytes.length;
    if (total > limit) throw new UnreadableLogError(name, `it expands past the limit of ${limit / 1024 ** 3} GiB`);
    yield bytes;
  }
}

/** Yields what can be unpacked. The part before a cut or a corruption is still evidence. */
async function* gunzip(
  file: string,
  { onUnpacking }: OpenOptions,
  onDamage: (reason: string) => void,
): AsyncIterable<Buffer> {
  const input = fs.createReadStream(file);
  const output = zlib.createGunzip({ chunkSize: 256 * 1024 });
  input.on('error', (error) => output.destroy(error)).pipe(output);
  const { size } = fs.statSync(file);
  input.on('data', () => onUnpacking?.(Math.min(1, input.bytesRead / size)));
  try {
    yield* output;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('Z_')) throw error;
    onDamage(code === 'Z_BUF_ERROR' ? 'the gzip data is truncated' : `the gzip data is corrupt (${message})`);
  } finally {
    input.destroy();
  }
}
