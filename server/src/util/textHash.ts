/** The hash reads about this much of a text. The caches that use it keep no longer text, which bounds their memory. */
export const LONGEST_HASHED = 4096;
/** Up to this length, reading a text's characters is quicker than turning it into bytes first. */
const SHORT_TEXT = 32;

const encoder = new TextEncoder();
const words = new Int32Array(LONGEST_HASHED / 4);
const bytes = new Uint8Array(words.buffer);

/** Reads a long text four bytes at a time, which is more than twice as quick as the hash of a `Map`. */
export function hashOf(text: string): number {
  let hash = text.length;
  if (text.length <= SHORT_TEXT) {
    for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  } else {
    const length = encoder.encodeInto(text, bytes).written;
    for (let n = 0; n < length >> 2; n++) hash = mix(hash, words[n]);
    for (let at = length & ~3; at < length; at++) hash = mix(hash, bytes[at]);
  }
  return hash & 0x3fffffff;
}

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}
