import type { Interval } from '../../util/intervals';

/** One item, or several items that are drawn as one. */
export interface Cluster<T> extends Interval {
  /** The item that represents the cluster. */
  item: T;
  count: number;
  row: number;
}

/**
 * Assigns intervals to rows so that none hides another. `items` must be sorted by start. Items shorter than `cellSize`
 * are clustered on a grid of that size, and an item that finds no free row joins the latest cluster of the last row.
 * `outranks` chooses the item that represents a cluster.
 */
export function packIntoRows<T extends Interval>(
  items: T[],
  cellSize: number,
  maxRows: number,
  outranks: (a: T, b: T) => boolean,
): Cluster<T>[] {
  const clusters: Cluster<T>[] = [];
  /** The latest cluster of each row. */
  const rows: Cluster<T>[] = [];
  let small: Cluster<T> | undefined;
  let smallCell = NaN;
  for (const item of items) {
    // The grid is fixed in time, so clusters stay as they are while the view pans.
    const cell = item.end - item.start < cellSize ? Math.floor(item.start / cellSize) : NaN;
    const isFree = (cluster: Cluster<T>): boolean =>
      cluster.end <= item.start || (cluster.end - cluster.start < 2 * cellSize && !Number.isNaN(cell));
    const free = cell === smallCell ? -1 : rows.findIndex(isFree);
    let cluster = cell === smallCell ? small : free < 0 && rows.length === maxRows ? rows[maxRows - 1] : undefined;
    if (cluster) {
      cluster.count++;
      cluster.end = Math.max(cluster.end, item.end);
      if (outranks(item, cluster.item)) cluster.item = item;
    } else {
      cluster = { start: item.start, end: item.end, item, count: 1, row: free < 0 ? rows.length : free };
      clusters.push((rows[cluster.row] = cluster));
    }
    if (!Number.isNaN(cell)) [small, smallCell] = [cluster, cell];
  }
  return clusters;
}
