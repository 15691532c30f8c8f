import type { TimeRange } from '../../../server/src/protocol/common';
import type { TimelineBar } from '../../../server/src/protocol/server/timeline';
import { lengthOf } from './viewport';

const TOGETHER_MS = 10;
const LEAST_WAIT_MS = 100;
const LEAST_REQUESTS = 3;
/** Among more requests than this, some end together by chance. */
const MOST_BARS = 60;

/** The largest set of slow requests that end at one moment: the sign that they all waited for one thing. */
export function findRelease(bars: TimelineBar[], view: TimeRange): (TimeRange & { count: number }) | undefined {
  const inView = bars.filter(({ end }) => view.start <= end && end <= view.end);
  if (inView.length > MOST_BARS) return undefined;
  const ends = inView
    .filter((bar) => bar.count === 1 && lengthOf(bar) >= LEAST_WAIT_MS)
    .map(({ end }) => end)
    .sort((a, b) => a - b);
  let best = { start: 0, end: 0, count: 0 };
  for (let first = 0, last = 0; last < ends.length; last++) {
    while (ends[last] - ends[first] > TOGETHER_MS) first++;
    if (last - first >= best.count) best = { start: ends[first], end: ends[last], count: last - first + 1 };
  }
  return best.count >= LEAST_REQUESTS ? best : undefined;
}
