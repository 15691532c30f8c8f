import { setImmediate as nextTurn } from 'node:timers/promises';
import { inFileOrder, sameRef, type Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { Filter } from '../../protocol';
import { firstIndex } from '../../util/search';
import { logNames } from '../logNames';
import type { Selection } from '../views/view';
import { readsText, sieveFor } from './criteria';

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

/** The records that pass, each labelled with its line in the log. It yields between batches, and can be cancelled. */
export async function filtered(
  investigation: Investigation,
  { criteria, context }: Filter,
  signal?: AbortSignal,
): Promise<Selection> {
  const sieves = criteria
    .toSorted((a, b) => Number(readsText(a)) - Number(readsText(b)))
    .map((criterion) => sieveFor(investigation, criterion));
  const kept: Ref[] = [];
  const surrounding = new Set<Ref>();
  for (const [source, log] of investigation.logs.entries()) {
    // A log that grows meanwhile makes a new investigation, and with it a new view.
    const { count } = log;
    const matches: number[] = [];
    for (let from = 0; from < count && kept.length + matches.length < MAX_FILTERED_RECORDS; from += BATCH) {
      const batch: Ref[] = [];
      for (let record = from; record < Math.min(from + BATCH, count, log.count); record++)
        batch.push({ source, record });
      for (const { record } of sieves.reduce((refs, sieve) => sieve(refs), batch)) matches.push(record);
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
        if (!isMatch.has(next)) surrounding.add(kept[kept.length - 1]);
      }
    }
  }
  const rowOf = (ref: Ref): number | undefined => {
    const row = firstIndex(kept.length, (n) => inFileOrder(kept[n], ref) >= 0);
    return row < kept.length && sameRef(kept[row], ref) ? row : undefined;
  };
  const names = investigation.logs.length > 1 ? logNames(investigation) : undefined;
  const lineOf = ({ source, record }: Ref): string => String(investigation.logs[source].position(record).line + 1);
  const width = kept.reduce((widest, ref) => Math.max(widest, lineOf(ref).length), 0);
  return {
    count: kept.length,
    refAt: (row) => kept[row],
    rowOf,
    // As in grep, a match has a colon after its line number and its context a dash.
    label: (ref) =>
      `${names ? `${names[ref.source]}:` : ''}${lineOf(ref).padStart(names ? 0 : width)}${surrounding.has(kept[rowOf(ref) ?? -1]) ? '-' : ':'} `,
  };
}
