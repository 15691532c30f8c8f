import { spanOf, type Interval } from '../../util/intervals';
import { formatTimestamp } from '../../util/wording';

/** `2026-07-03 11:57:44 to 11:58:55`; empty where there are no times. */
export function formatPeriod(intervals: readonly Interval[]): string {
  const { start, end } = spanOf(intervals);
  const [from, to] = [start, end].map((time) => formatTimestamp(time)?.slice(0, -4).replace('T', ' '));
  return from && to ? `${from} to ${from.slice(0, 10) === to.slice(0, 10) ? to.slice(11) : to}` : '';
}
