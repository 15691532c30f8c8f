import { isAscii } from 'node:buffer';

export type Encoding = 'utf8' | 'utf16le' | 'utf16be';

/** The encoding of a file that begins with `head`, and the length of its byte order mark. */
export function detectEncoding(head: Buffer): { encoding: Encoding; markLength: number } {
  if (head[0] === 0xff && head[1] === 0xfe) return { encoding: 'utf16le', markLength: 2 };
  if (head[0] === 0xfe && head[1] === 0xff) return { encoding: 'utf16be', markLength: 2 };
  if (head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf) return { encoding: 'utf8', markLength: 3 };
  // Without a mark, UTF-16 shows as ASCII with a zero in every other byte.
  const pairs = Math.min(head.length >> 1, 128);
  const mostly = (textByte: number): boolean =>
    Array.from({ length: pairs }).filter((_, n) => head[2 * n + textByte] && !head[2 * n + 1 - textByte]).length >
    pairs * 0.8;
  return { encoding: mostly(0) ? 'utf16le' : mostly(1) ? 'utf16be' : 'utf8', markLength: 0 };
}

/** How many of `bytes` make up whole characters. The rest wait for the next read. */
export function wholeLength(bytes: Buffer, encoding: Encoding): number {
  if (encoding !== 'utf8') return bytes.length & ~1;
  for (let back = 1; back <= 3 && back <= bytes.length; back++) {
    const byte = bytes[bytes.length - back];
    if (byte < 0x80) break;
    if (byte >= 0xc0) return back < (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2) ? bytes.length - back : bytes.length;
  }
  return bytes.length;
}

/** Invalid bytes become U+FFFD, as they do in the editor. */
export function decodeBytes(bytes: Buffer, encoding: Encoding): string {
  if (encoding === 'utf8') return bytes.toString(isAscii(bytes) ? 'latin1' : 'utf8');
  return (encoding === 'utf16be' ? Buffer.from(bytes).swap16() : bytes).toString('utf16le');
}

/** Whether text is mostly not text. A run of zeros does not count: rotation by truncation leaves one in a real log. */
export function looksBinary(text: string): boolean {
  const sample = text.slice(0, 8192).replace(/\0+/g, '\0');
  // eslint-disable-next-line no-control-regex
  const controls = sample.match(/[\0-\x08\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  return controls > 2 && controls > sample.length / 20;
}
