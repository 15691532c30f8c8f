import { setImmediate as nextTurn } from 'node:timers/promises';
import { sumBy } from '../../util/collections';
import type { ReadOptions } from './logInput';

/** The options for a piece of work that takes the progress from `start` to `end`. */
export function partOf(options: ReadOptions, start: number, end: number): ReadOptions {
  return { ...options, onProgress: (share, step) => options.onProgress?.(start + share * (end - start), step) };
}

/**
 * Reads the items in turn, each with a part of the progress that goes by its size. A short log is scanned without a
 * pause, so this reports progress and lets other work run between the items.
 */
export async function readEach<Item>(
  items: Item[],
  sizeOf: (item: Item) => number,
  options: ReadOptions,
  read: (item: Item, options: ReadOptions) => Promise<void>,
): Promise<void> {
  const sizes = items.map(sizeOf);
  const total = sumBy(sizes, (size) => size + 1);
  let done = 0;
  for (const [n, item] of items.entries()) {
    if (n > 0) {
      options.onProgress?.(done);
      await nextTurn(undefined, { signal: options.signal });
    }
    const start = done;
    done += (sizes[n] + 1) / total;
    await read(item, partOf(options, start, done));
  }
}
