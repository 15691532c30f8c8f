/** Bytes that can be read at any position: a file on disk, the spool, or a part of either. */
export interface Bytes {
  readonly size: number;
  /** Fills `buffer` from `position` on, and returns the part that was filled. It is shorter only at the end. */
  read(buffer: Buffer, position: number): Buffer;
}

/** What could be read of a file or an entry, and why some or all of it is missing. */
export interface Content {
  bytes: Bytes;
  damage?: string;
}

/** A part of `bytes`. It is shorter than `length` if they end earlier. */
export function rangeOf(bytes: Bytes, start: number, length: number = Infinity): Bytes {
  const size = Math.max(0, Math.min(length, bytes.size - start));
  return {
    size,
    read: (buffer, position) => bytes.read(buffer.subarray(0, Math.max(0, size - position)), start + position),
  };
}

/** A copy of at most `length` bytes. */
export function bytesAt(bytes: Bytes, position: number, length: number): Buffer {
  return bytes.read(Buffer.allocUnsafe(length), position);
}
