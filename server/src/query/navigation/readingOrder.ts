import { inFileOrder, type Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { firstIndex } from '../../util/search';

export type RecordOrder = (a: Ref, b: Ref) => number;

/** The order in which a person reads records: from top to bottom in a single log, and by time across several. */
export function readingOrder(investigation: Investigation): RecordOrder {
  if (investigation.logs.length === 1) return inFileOrder;
  const timeOf = (ref: Ref): number => investigation.time(ref) || 0;
  return (a, b) => timeOf(a) - timeOf(b) || inFileOrder(a, b);
}

/** The index in `sorted` of the record after or before `from`. It wraps around at both ends. */
export function neighbourIndex(sorted: readonly Ref[], from: Ref, direction: 1 | -1, order: RecordOrder): number {
  const n =
    direction > 0
      ? firstIndex(sorted.length, (i) => order(sorted[i], from) > 0)
      : firstIndex(sorted.length, (i) => order(sorted[i], from) >= 0) - 1;
  return (n + sorted.length) % sorted.length;
}
