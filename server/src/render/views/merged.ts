import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { MergedSpec } from '../../protocol/server/views';
import { logNames } from '../../query/labels/logNames';
import { singleLine } from '../../query/labels/singleLine';
import { mergedOrder } from '../../query/timeline/mergedOrder';
import { formatShift } from '../../util/wording';
import type { Selection } from './view';

/** Labels are padded to one width, but one long name must not push every record off the screen. */
const WIDEST_PADDING = 32;

/** The page of the merged view that contains a record. */
export function mergedAround(investigation: Investigation, ref: Ref): MergedSpec {
  const order = mergedOrder(investigation);
  return { kind: 'merged', page: order.pageOf(order.rankOf(ref)) };
}

/**
 * One page of the merged view. Each record is labelled with its file's name and clock shift, because the record's text
 * still shows the unshifted time.
 */
export function mergedSelection(investigation: Investigation, page: number): Selection {
  const order = mergedOrder(investigation);
  const [first, past] = order.ranksIn(page);
  const labels = logNames(investigation).map((name, source) => {
    const shift = investigation.shifts[source];
    return `[${singleLine(name).replace(/\.log$/, '')}${shift ? ` ${formatShift(shift)}` : ''}]`;
  });
  const width = labels.reduce((widest, { length }) => (length > WIDEST_PADDING ? widest : Math.max(widest, length)), 0);
  return {
    count: past - first,
    refAt: (row) => order.refAt(first + row),
    rowOf(ref: Ref): number | undefined {
      const rank = order.rankOf(ref);
      return rank >= first && rank < past ? rank - first : undefined;
    },
    label: ({ source }) => `${labels[source].padEnd(width)} `,
  };
}
