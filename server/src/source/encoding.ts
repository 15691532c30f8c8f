import { StringDecoder } from 'node:string_decoder';

export type Encoding = 'utf8' | 'utf16le' | 'utf16be';

const LINE_FEED = 0x0a;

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

/** Where to end a chunk that starts with `bytes`: after a line break if possible, and never inside a character. */
export function chunkEnd(bytes: Buffer, encoding: Encoding): number {
  if (encoding !== 'utf8') return bytes.length & ~1;
  const lineEnd = bytes.lastIndexOf(LINE_FEED) + 1;
  if (lineEnd > 0) return lineEnd;
  // The decoder gives nothing for the first bytes of a character.
  const unfinished = [3, 2, 1].find((count) => new StringDecoder().write(bytes.subarray(-count)) === '');
  return Math.max(0, bytes.length - (unfinished ?? 0));
}

/** Invalid bytes become U+FFFD, as they do in the editor. */
export function decodeBytes(bytes: Buffer, encoding: Encoding): string {
  return encoding === 'utf16be' ? Buffer.from(bytes).swap16().toString('utf16le') : bytes.toString(encoding);
}

/** Whether text is mostly not text. A run of zeros does not count: rotation by truncation leaves one in a real log. */
export function looksBinary(text: string): boolean {
  const sample = text.slice(0, 8192).replace(/\0+/g, '\0');
  // eslint-disable-next-line no-control-regex
  const controls = sample.match(/[\0-\x08\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  return controls > 2 && controls > sample.length / 20;
}
