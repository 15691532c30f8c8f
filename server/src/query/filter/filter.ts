import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { Filter } from '../../protocol/server/views';
import { readsText, batchFilterFor } from './criteria';

/** Keeps a view of ordinary records under the 20 MiB at which VS Code drops colours and folding. */
export const MAX_FILTERED_RECORDS = 30_000;
const MAX_CONTEXT = 100;
const BATCH = 2000;

export function isFilter(value: Partial<Filter>): value is Filter {
  return (
    Array.isArray(value.criteria) &&
    typeof value.context === 'number' &&
    value.context >= 0 &&
    value.context <= MAX_CONTEXT
  );
}

export interface FilterResult {
  /** The matching records and the context around them, in file order. */
  refs: Ref[];
  /** The elements of `refs` that did not match, and are there only as context. */
  contextRefs: Set<Ref>;
}

/** Finds the records that meet every criterion. Yields to the event loop between batches, and can be cancelled. */
export async function filterRecords(
  investigation: Investigation,
  { criteria, context }: Filter,
  signal?: AbortSignal,
): Promise<FilterResult> {
  const filters = criteria
    .toSorted((a, b) => Number(readsText(a)) - Number(readsText(b)))
    .map((criterion) => batchFilterFor(investigation, criterion));
  const kept: Ref[] = [];
  const contextRefs = new Set<Ref>();
  for (const [source, log] of investigation.logs.entries()) {
    // Ignore records that are appended while this runs: an append creates a new investigation, which is filtered again.
    const { count } = log;
    const matches: number[] = [];
    for (let from = 0; from < count && kept.length + matches.length < MAX_FILTERED_RECORDS; from += BATCH) {
      const batch: Ref[] = [];
      for (let record = from; record < Math.min(from + BATCH, count, log.count); record++)
        batch.push({ source, record });
      for (const { record } of filters.reduce((refs, filter) => filter(refs), batch)) matches.push(record);
      await nextTurn();
      signal?.throwIfAborted();
    }
    const isMatch = new Set(matches);
    let next = 0;
    for (const match of matches) {
      for (
        next = Math.max(next, match - context);
        next <= match + context && next < count && kept.length < MAX_FILTERED_RECORDS;
        next++
      ) {
        kept.push({ source, record: next });
        if (!isMatch.has(next)) contextRefs.add(kept[kept.length - 1]);
      }
    }
  }
  return { refs: kept, contextRefs };
}
