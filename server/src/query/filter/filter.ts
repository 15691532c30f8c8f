import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { Filter } from '../../protocol/server/views';
import { mergedOrder, type MergedOrder } from '../timeline/mergedOrder';
import { readsText, batchFilterFor } from './criteria';

/** Keeps a view of ordinary records under the 20 MiB at which VS Code drops colours and folding. */
export const MAX_FILTERED_RECORDS = 30_000;
export const MAX_CONTEXT = 100;
const BATCH = 2000;

export function isFilter(value: Partial<Filter>): value is Filter {
  return (
    Array.isArray(value.criteria) &&
    typeof value.context === 'number' &&
    value.context >= 0 &&
    value.context <= MAX_CONTEXT
  );
}

/** The order in which a filter goes through the records. A record's rank is its index in that order. */
type Order = Pick<MergedOrder, 'count' | 'refAt' | 'rankOf'>;

export interface FilterResult {
  order: Order;
  /** The ranks of the matching records and of the context around them, ascending. */
  ranks: number[];
  matches: Set<number>;
}

/** Finds the records that meet every criterion. Yields to the event loop between batches, and can be cancelled. */
export async function filterRecords(
  investigation: Investigation,
  { criteria, context }: Filter,
  signal?: AbortSignal,
  most: number = MAX_FILTERED_RECORDS,
): Promise<FilterResult> {
  const filters = await Promise.all(
    criteria
      .toSorted((a, b) => Number(readsText(a)) - Number(readsText(b)))
      .map((criterion) => batchFilterFor(investigation, criterion, signal)),
  );
  // Records that are appended while this runs are ignored: they make a new investigation, which is filtered again.
  const order = orderOf(investigation);
  const matches = new Set<number>();
  for (let from = 0; from < order.count && matches.size < most; from += BATCH) {
    const batch: Ref[] = [];
    for (let rank = from; rank < Math.min(from + BATCH, order.count); rank++) {
      const ref = order.refAt(rank);
      if (ref.record < investigation.logs[ref.source].count) batch.push(ref);
    }
    for (const ref of filters.reduce((refs, filter) => filter(refs), batch)) matches.add(order.rankOf(ref));
    await nextTurn();
    signal?.throwIfAborted();
  }
  const ranks: number[] = [];
  let next = 0;
  for (const match of matches) {
    const past = Math.min(match + context + 1, order.count);
    for (next = Math.max(next, match - context); next < past && ranks.length < most; next++) ranks.push(next);
  }
  return { order, ranks, matches };
}

/** Several logs are in time order, as in the merged view. One log keeps the order of its file. */
function orderOf(investigation: Investigation): Order {
  const { logs } = investigation;
  if (logs.length > 1) return mergedOrder(investigation);
  return { count: logs[0].count, refAt: (record) => ({ source: 0, record }), rankOf: ({ record }) => record };
}
