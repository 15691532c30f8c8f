/** Bytes that gzip or standard input may expand to. They are spooled to a temporary file. */
export const MAX_SPOOLED_BYTES = 16 * 1024 ** 3;
/** Text is read and scanned in pieces of this size. Larger ones survive V8's minor collections and cost memory. */
export const CHUNK_SIZE = 64 * 1024;
