// Finds the streams that are worth comparing, in one pass over all records instead of one for each pair.
import { DAY } from '../../log/time';
import { groupBy } from '../../util/collections';
import { microseconds, type Stream } from './stream';

/** Where two captures overlap, one of them begins or ends. So this many records at each end are looked for. */
const PROBES = 8;
/** Bounds the work where many streams have a record at one time. */
const MOST_HOLDERS = 4;

/** For each stream, the earlier `streams` in other logs that have records at the very same times, the likeliest first. */
export function suspectsOf(streams: Stream[]): Map<Stream, Stream[]> {
  const holdersByKey = new Map(streams.flatMap(probesOf).map((key): [number, Stream[]] => [key, []]));
  return new Map(
    streams.map((stream) => {
      const found: Stream[] = [];
      const seen = new Set<Stream[]>();
      stream.records.forEach((record) => {
        const holders = holdersByKey.get(keyOf(stream.log.time(record)));
        if (!holders || seen.has(holders)) return;
        seen.add(holders);
        for (const holder of holders) if (holder.source !== stream.source) found.push(holder);
        if (holders.length < MOST_HOLDERS) holders.push(stream);
      });
      const votes = [...groupBy(found, (holder) => holder).values()].sort((a, b) => b.length - a.length);
      return [stream, votes.map(([holder]) => holder)];
    }),
  );
}

/** The first and last errors are probes too, since a file of errors may span all of this stream and hold only those. */
function probesOf({ log, records }: Stream): number[] {
  const timed = records.filter((record) => !Number.isNaN(log.time(record)));
  const errors = timed.filter((record) => log.level(record) === 'error');
  return [timed, errors]
    .flatMap((list) => [...list.subarray(0, PROBES), ...list.subarray(-PROBES)])
    .map((record) => keyOf(log.time(record)));
}

/** The time of day, as twins may assume different years. It is cut to a small integer, which is quick to look up. */
function keyOf(time: number): number {
  return microseconds(time - Math.floor(time / DAY) * DAY) & 0x3fffffff;
}
