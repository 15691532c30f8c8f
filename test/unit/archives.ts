// Makes tar and zip archives.
import { buffer } from 'node:stream/consumers';
import { deflateRawSync, gzipSync } from 'node:zlib';
import { pack, type Header } from 'tar-stream';

export type Files = Record<string, string | Buffer>;

/** An entry without content, such as a link, is given by its header. */
export function tarOf(files: Record<string, string | Buffer | Partial<Header>>) {
  const tar = pack();
  for (const [name, file] of Object.entries(files)) {
    if (typeof file === 'string' || Buffer.isBuffer(file)) tar.entry({ name }, file);
    else tar.entry({ name, ...file });
  }
  tar.finalize();
  return buffer(tar);
}

export async function tgzOf(files: Parameters<typeof tarOf>[0]) {
  return gzipSync(await tarOf(files));
}

/** The start of a tar whose only file claims to have `size` bytes. */
export function tarClaiming(size: number): Promise<Buffer> {
  const tar = pack();
  tar.entry({ name: 'huge.log', size }).write('I');
  return new Promise((resolve) => tar.once('data', resolve));
}

interface ZipOptions {
  /** 8 is deflate, and any other method leaves the data as it is. */
  method?: number;
  /** 1 marks the entry as encrypted. With 8 the sizes follow the data, as in a zip that was written to a stream. */
  flags?: number;
  mode?: number;
  claimedSize?: number;
}

function littleEndian(width: 2 | 4, ...values: number[]) {
  const bytes = Buffer.alloc(width * values.length);
  values.forEach((value, n) => bytes.writeUIntLE(value, n * width, width));
  return bytes;
}

export function zipOf(files: Files, optionsOf: (name: string) => ZipOptions | false = () => false) {
  const magic = (text: string) => Buffer.from(`PK${text}`, 'latin1');
  let body = Buffer.alloc(0);
  const directory = Object.entries(files).map(([file, content]) => {
    const [name, data] = [Buffer.from(file), Buffer.from(content)];
    const { method = 8, flags = 0, mode = 0o100644, claimedSize = data.length } = optionsOf(file) || {};
    const packed = method === 8 ? deflateRawSync(data) : data;
    const gzipped = gzipSync(data);
    const sizes = littleEndian(4, gzipped.readUInt32LE(gzipped.length - 8), packed.length, claimedSize);
    const facts = (known: Buffer) => [
      littleEndian(2, 20, flags, method, 0, 33),
      known,
      littleEndian(2, name.length, 0),
    ];
    const offset = body.length;
    const entry =
      flags & 8
        ? [...facts(Buffer.alloc(12)), name, packed, magic('\x07\x08'), sizes]
        : [...facts(sizes), name, packed];
    body = Buffer.concat([body, magic('\x03\x04'), ...entry]);
    const place = [littleEndian(2, 0, 0, 0, 0, mode), littleEndian(4, offset)];
    return Buffer.concat([magic('\x01\x02\x14\x03'), ...facts(sizes), ...place, name]);
  });
  const listed = Buffer.concat(directory);
  const end = [littleEndian(2, 0, 0, directory.length, directory.length), littleEndian(4, listed.length, body.length)];
  return Buffer.concat([body, listed, magic('\x05\x06'), ...end, littleEndian(2, 0)]);
}
