/** The first index below `length` at which `isPast` holds, or `length`. It must hold from there on. */
export function firstIndex(length: number, isPast: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Insertion gives way to `sort` once items move further than this on average, and by this much in all. */
const MOVES_PER_ITEM = 8;
const MOST_MOVES = 2000;

/** Sorts in place. Lists from a log are short or nearly in order, and on both insertion is far quicker than `sort`. */
export function sorted<T>(items: T[], compare: (a: T, b: T) => number): T[] {
  let movesLeft = MOST_MOVES;
  for (let n = 1; n < items.length; n++) {
    const item = items[n];
    let at = n;
    for (; at > 0 && compare(items[at - 1], item) > 0; at--) items[at] = items[at - 1];
    items[at] = item;
    movesLeft = Math.min(MOST_MOVES, movesLeft + MOVES_PER_ITEM) - (n - at);
    if (movesLeft < 0) return items.sort(compare);
  }
  return items;
}
