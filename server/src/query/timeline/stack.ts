import type { Interval } from '../../util/intervals';

/** One item, or several drawn as one. */
export interface Pile<T> extends Interval {
  /** The item that stands for them all. */
  item: T;
  count: number;
  row: number;
}

/**
 * Lays out intervals, which must be in order of their start, so that none hides another. Those shorter than `grain`
 * are piled on a grid of that size, and those that find no free row join the pile in the last. `outranks` picks the
 * item that stands for a pile.
 */
export function stack<T extends Interval>(
  items: T[],
  grain: number,
  mostRows: number,
  outranks: (a: T, b: T) => boolean,
): Pile<T>[] {
  const piles: Pile<T>[] = [];
  /** The latest pile of each row. */
  const rows: Pile<T>[] = [];
  let small: Pile<T> | undefined;
  let smallCell = NaN;
  for (const item of items) {
    // The grid is fixed in time, so piles stay as they are while the view pans.
    const cell = item.end - item.start < grain ? Math.floor(item.start / grain) : NaN;
    const isFree = (pile: Pile<T>): boolean =>
      pile.end <= item.start || (pile.end - pile.start < 2 * grain && !Number.isNaN(cell));
    const free = cell === smallCell ? -1 : rows.findIndex(isFree);
    let pile = cell === smallCell ? small : free < 0 && rows.length === mostRows ? rows[mostRows - 1] : undefined;
    if (pile) {
      pile.count++;
      pile.end = Math.max(pile.end, item.end);
      if (outranks(item, pile.item)) pile.item = item;
    } else {
      pile = { start: item.start, end: item.end, item, count: 1, row: free < 0 ? rows.length : free };
      piles.push((rows[pile.row] = pile));
    }
    if (!Number.isNaN(cell)) [small, smallCell] = [pile, cell];
  }
  return piles;
}
