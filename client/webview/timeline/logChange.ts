// Tells how a change of the logs affects what the timeline shows.
import type { LogExtent, TimelineRange } from '../../../server/src/protocol/server/timeline';
import type { TimeRange } from '../../../server/src/protocol/common';
import { itemsIn } from './items';

/** False after a rotation, a clock shift or a deletion. */
export function hasOnlyGrown(before: LogExtent[], after: LogExtent[]): boolean {
  return before.every(({ start, records }, source) => {
    const now = after.at(source);
    return now !== undefined && now.records >= records && (start === null || now.start === start);
  });
}

/** Whether there is an incident, a slow request or an error in `view`. */
export function hasTrouble(data: TimelineRange, view: TimeRange): boolean {
  return itemsIn(data, view).some((item) => item.type !== 'mark' || item.mark.type !== 'service');
}
