import type { TimeRange } from '../../../server/src/protocol/common';
import type { TimelineBar } from '../../../server/src/protocol/server/timeline';
import { lengthOf } from './viewport';

const MAX_SPREAD_MS = 10;
const MIN_WAIT_MS = 100;
const MIN_REQUESTS = 3;
/** With more bars than this in view, some requests end together by chance, so none are reported. */
const MAX_BARS = 60;

/**
 * Finds the largest group of slow requests that end at the same moment. Such a "release" suggests that they were all
 * waiting for the same thing.
 */
export function findRelease(bars: TimelineBar[], view: TimeRange): (TimeRange & { count: number }) | undefined {
  const inView = bars.filter(({ end }) => view.start <= end && end <= view.end);
  if (inView.length > MAX_BARS) return undefined;
  const ends = inView
    .filter((bar) => bar.count === 1 && lengthOf(bar) >= MIN_WAIT_MS)
    .map(({ end }) => end)
    .sort((a, b) => a - b);
  let best = { start: 0, end: 0, count: 0 };
  for (let first = 0, last = 0; last < ends.length; last++) {
    while (ends[last] - ends[first] > MAX_SPREAD_MS) first++;
    if (last - first >= best.count) best = { start: ends[first], end: ends[last], count: last - first + 1 };
  }
  return best.count >= MIN_REQUESTS ? best : undefined;
}
