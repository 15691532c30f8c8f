import { groupBy, memoized } from '../../util/collections';
import { formatTimestamp } from '../../util/wording';
import type { SharedRecords } from './sharedRecords';
import type { Stream } from './stream';

/** Pairs the records that have the same time and text. Use it only for streams that are known to have one writer. */
export function equalRecords(copy: Stream, original: Stream): SharedRecords {
  const shared: SharedRecords = { copies: [], originals: [] };
  if (copy.records.length === 0) return shared;
  const byTime = groupBy(Array.from(original.records), (record) => timeOf(original, record));
  const byTextAt = memoized((time: string) =>
    groupBy(byTime.get(time)?.toReversed() ?? [], (record) => original.log.record(record).text),
  );
  for (const record of copy.records) {
    const time = timeOf(copy, record);
    const partner = byTime.has(time) ? byTextAt(time).get(copy.log.record(record).text)?.pop() : undefined;
    if (partner === undefined) continue;
    shared.copies.push(record);
    shared.originals.push(partner);
  }
  return shared;
}

/** Without the year, which twins may assume differently. */
function timeOf({ log }: Stream, record: number): string {
  return formatTimestamp(log.time(record))?.slice('2026'.length) ?? '';
}
