import { groupBy } from './collections';
import { firstIndex, sorted } from './search';

/** An instant has the same start and end. */
export interface Interval {
  start: number;
  end: number;
}

export function byStart(a: Interval, b: Interval): number {
  return a.start - b.start || 0;
}

export function byEnd(a: Interval, b: Interval): number {
  return a.end - b.end || 0;
}

/** Sorts in place. Most lists are in order already, and checking that is quicker than sorting. */
function sortedByStart<T extends Interval>(items: T[]): T[] {
  for (let n = 0, before = -Infinity; n < items.length; n++) {
    const { start } = items[n];
    if (start < before) return sorted(items, byStart);
    before = start;
  }
  return items;
}

/** Splits items into runs that overlap or lie within `quiet` of each other. */
export function bursts<T extends Interval>(items: readonly T[], quiet: number): T[][] {
  return addBursts([], items.slice(), quiet);
}

/** Appends the bursts of `items` to `runs`. Sorts `items` in place. */
function addBursts<T extends Interval>(runs: T[][], items: T[], quiet: number): T[][] {
  const inOrder = sortedByStart(items);
  let from = 0;
  let reach = -Infinity;
  for (let n = 0; n < inOrder.length; n++) {
    const { start, end } = inOrder[n];
    if (n > 0 && start - reach > quiet) runs.push(inOrder.slice(from, (from = n)));
    if (end > reach || Number.isNaN(end)) reach = end;
  }
  if (from < inOrder.length) runs.push(inOrder.slice(from));
  return runs;
}

/** The bursts of each group in turn. */
export function burstsBy<T extends Interval>(items: readonly T[], keyOf: (item: T) => unknown, quiet: number): T[][] {
  const runs: T[][] = [];
  for (const group of groupBy(items, keyOf).values()) addBursts(runs, group, quiet);
  return runs;
}

/** From the first start to the last end, leaving out unknown times. */
export function spanOf(items: readonly Interval[]): Interval {
  let start = NaN;
  let end = NaN;
  for (let n = 0; n < items.length; n++) {
    const { start: from, end: to } = items[n];
    if (from < start || Number.isNaN(start)) start = from;
    if (to > end || Number.isNaN(end)) end = to;
  }
  return { start, end };
}

export function overlap(a: Interval, b: Interval): number {
  return Math.min(a.end, b.end) - Math.max(a.start, b.start);
}

/** An index's items that have times, in order of their start. */
interface Arrangement {
  /** Each one's place among all the items. */
  order: number[];
  /** For each, the nearest earlier one that ends later, or -1. A search skips those in between. */
  outlasting: Int32Array;
  /** By place among all the items. */
  starts: Float64Array;
  ends: Float64Array;
}

function arrange(items: readonly Interval[]): Arrangement {
  // Reading each item only once saves much time, as the items lie scattered in memory.
  const [starts, ends] = [new Float64Array(items.length), new Float64Array(items.length)];
  const order: number[] = [];
  for (let n = 0; n < items.length; n++) {
    starts[n] = items[n].start;
    ends[n] = items[n].end;
    if (!Number.isNaN(starts[n])) order.push(n);
  }
  sorted(order, (a, b) => starts[a] - starts[b]);
  const outlasting = new Int32Array(order.length);
  for (let n = 0; n < order.length; n++) {
    let other = n - 1;
    while (other >= 0 && ends[order[other]] <= ends[order[n]]) other = outlasting[other];
    outlasting[n] = other;
  }
  return { order, outlasting, starts, ends };
}

/** Finds the intervals that touch a range, without a pass over them all. */
export class IntervalIndex<T extends Interval> {
  readonly #items: readonly T[];
  /** Built on the first search, as many indexes have none. */
  #arrangement: Arrangement | undefined;

  constructor(items: readonly T[]) {
    this.#items = items;
  }

  /** The items that overlap or touch the range, in order of their start. */
  touching(start: number, end: number): T[] {
    const found: T[] = [];
    if (this.#items.length === 0) return found;
    const { order, outlasting, starts, ends } = (this.#arrangement ??= arrange(this.#items));
    for (let n = firstIndex(order.length, (i) => !(starts[order[i]] <= end)) - 1; n >= 0;) {
      if (ends[order[n]] >= start) found.push(this.#items[order[n--]]);
      else n = outlasting[n];
    }
    return found.reverse();
  }

  /** Whether one item lasts for at least half of the range. */
  coversHalfOf(range: Interval): boolean {
    return this.touching(range.start, range.end).some((item) => overlap(item, range) >= (range.end - range.start) / 2);
  }
}
