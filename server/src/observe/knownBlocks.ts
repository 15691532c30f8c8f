import type { Latin1Chunk } from '../log/latin1Chunk';
import { BlockPattern, UUID_CHARS } from '../trace/blockPattern';
import { hashOfBytes } from '../util/textMemo';

const MAX_PATTERNS = 1000;
/** Blocks with one header can have different steps. This many patterns are kept for it, and the oldest is dropped first. */
const MAX_PER_HEADER = 8;
/** Learning a pattern is slow, so it costs one credit. A block that fits a pattern earns some, and any other a little. */
const CREDIT = { most: 300, perFit: 1 / 4, perMiss: 1 / 100 };
/** The end of `audit-id:`. A search is quickest from a rare character. */
const AUDIT_ID_KEY = '-id:';
const TIMING_CHARS = '(02-Jan-2006 15:04:05.000) (total time:'.length;

/** The patterns of recent Trace blocks, by their header. */
export class KnownBlocks {
  readonly #byHeader = new Map<number, BlockPattern[]>();
  #learnt = 0;
  #credit = CREDIT.most;
  /** What `find` last found. */
  found: BlockPattern | undefined;

  /** Looks for the pattern of the block whose tag is at `start`. Returns the block's end, or 0. */
  find(chunk: Latin1Chunk, start: number): number {
    const alike = this.#byHeader.get(hashOfHeader(chunk, start));
    let end = 0;
    this.found = alike?.find((pattern) => (end = pattern.match(chunk, start)) > 0);
    this.#credit = Math.min(CREDIT.most, this.#credit + (this.found ? CREDIT.perFit : CREDIT.perMiss));
    return end;
  }

  learn(chunk: Latin1Chunk, start: number, end: number): void {
    if (this.#credit < 1 || !chunk.text.endsWith('ms):', chunk.text.indexOf('\n', start))) return;
    this.#credit--;
    const pattern = BlockPattern.of(chunk.text.slice(start, end));
    if (!pattern) return;
    if (++this.#learnt % MAX_PATTERNS === 0) this.#byHeader.clear();
    const hash = hashOfHeader(chunk, start);
    this.#byHeader.set(hash, [pattern, ...(this.#byHeader.get(hash) ?? [])].slice(0, MAX_PER_HEADER));
  }
}

/** Hashes the trace's name and fields, without the audit id. */
function hashOfHeader({ text, bytes }: Latin1Chunk, start: number): number {
  const from = text.indexOf(' ', start);
  let total = text.indexOf('\n', start);
  while (total > from && bytes[total] !== 32) total--;
  const end = Math.max(from, total - TIMING_CHARS);
  const key = text.slice(from, end).indexOf(AUDIT_ID_KEY);
  if (key < 0) return hashOfBytes(bytes, from, end);
  const id = from + key + AUDIT_ID_KEY.length;
  return hashOfBytes(bytes, from, id) ^ hashOfBytes(bytes, id + UUID_CHARS, end);
}
