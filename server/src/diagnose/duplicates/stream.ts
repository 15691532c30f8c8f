import type { ObservedLog } from '../../observe/observedLog';
import { recordsByWriter } from '../evidence/streams';

/** The records that one writer has in one log. */
export interface Stream {
  log: ObservedLog;
  source: number;
  /** The writer's id in its log. */
  writer: number;
  /** In file order. */
  records: Uint32Array;
}

/** The streams of all logs, the most complete first. Of two that have a record, the earlier one keeps it. */
export function streamsOf(logs: readonly ObservedLog[]): Stream[] {
  const isDamaged = ({ log }: Stream): number => Number(log.source.damage !== undefined);
  return logs
    .flatMap((log, source) => recordsByWriter(log).map((records, writer) => ({ log, source, writer, records })))
    .sort((a, b) => b.records.length - a.records.length || isDamaged(a) - isDamaged(b));
}

/** Times have at most microseconds, so this is exact. */
export function microseconds(time: number): number {
  return Math.round(time * 1000);
}
