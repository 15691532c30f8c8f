import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Ref } from '../diagnose/incident';
import type { Investigation } from '../diagnose/investigation';
import type { TimeRange } from '../protocol/common';
import { spanOf } from '../util/intervals';

const BATCH = 2000;

/** What a question is asked of: all records, or those of a period. */
export interface Scope {
  period?: TimeRange;
  signal?: AbortSignal;
}

/** Picks from a batch of a log's rows those that are worth a visit. */
type RowChooser = (source: number, from: number, past: number) => Iterable<number>;

/** Visits the records in scope, without the duplicates, by log and then in file order. Lets other work run meanwhile. */
export async function sweep(
  investigation: Investigation,
  { period, signal }: Scope,
  visit: (ref: Ref) => void,
  choose?: RowChooser,
): Promise<void> {
  for (const [source, log] of investigation.logs.entries()) {
    const visitRow = (record: number): void => {
      const ref = { source, record };
      if (!investigation.isDuplicate(ref) && (!period || isInPeriod(investigation, ref, period))) visit(ref);
    };
    for (let from = 0; from < log.count; from += BATCH) {
      const past = Math.min(from + BATCH, log.count);
      if (choose) for (const record of choose(source, from, past)) visitRow(record);
      else for (let record = from; record < past; record++) visitRow(record);
      await nextTurn();
      signal?.throwIfAborted();
    }
  }
}

/** The part of the scope's period that the logs span. NaN without times. */
export function periodOf({ periods }: Investigation, { period }: Scope): TimeRange {
  const span = spanOf(periods);
  return period ? { start: Math.max(period.start, span.start), end: Math.min(period.end, span.end) } : span;
}

/** A slow request is in a period if any part of its duration is, not only the moment when it was logged. */
export function isInPeriod(investigation: Investigation, ref: Ref, { start, end }: TimeRange): boolean {
  const time = investigation.time(ref);
  return time >= start && (time <= end || (investigation.requestOf(ref)?.start ?? time) <= end);
}
