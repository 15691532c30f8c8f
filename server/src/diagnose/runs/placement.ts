// Which cluster a log belongs to, if it does not show the cluster being created.
import { maxBy, memoized } from '../../util/collections';
import { bursts, IntervalIndex, spanOf, type Interval } from '../../util/intervals';
import { firstIndex } from '../../util/search';
import { pathSegments } from '../../util/shortNames';
import { distanceInAnyZone, NEAR_MS } from '../timeZones';
import type { Bootstrap, TimedLogs } from './bootstraps';

/** Bootstraps whose logs overlap. Time cannot tell which of them another log belongs to. */
interface Batch extends Interval {
  bootstraps: Set<Bootstrap>;
}

/**
 * Returns a function that gives the bootstraps which a log may belong to, in groups that are shared between calls. It
 * goes by the log's folder, then by its time, then by the first words of its name. `bootstraps` must not be empty.
 */
export function placement(bootstraps: Bootstrap[], { logs, periods }: TimedLogs): (source: number) => Set<Bootstrap>[] {
  const pathOf = memoized((source: number) => pathSegments(logs[source].source.name));
  const nearestByFolder = nearestBy(bootstraps, (source) => pathOf(source).slice(0, -1));
  const nearestByName = nearestBy(bootstraps, (source) => pathOf(source).flatMap((part) => part.split(/[-_. ]/)));
  const finderAmong = memoized(batchFinder);
  return (source) => {
    const groups = finderAmong(nearestByFolder(source))(periods[source]).map((batch) => batch.bootstraps);
    const named = nearestByName(source);
    return named.length === 1 && groups.some((group) => group.has(named[0])) ? [new Set(named)] : groups;
  };
}

/** Returns a function that gives the bootstraps whose logs share the most leading parts with a log. */
function nearestBy(bootstraps: Bootstrap[], partsOf: (source: number) => string[]): (source: number) => Bootstrap[] {
  const prefixesOf = (source: number): string[] =>
    partsOf(source).map((_, n, parts) => parts.slice(0, n + 1).join('/'));
  const byPrefix = new Map<string, Bootstrap[]>();
  for (const bootstrap of bootstraps)
    for (const prefix of prefixesOf(bootstrap.source)) {
      const sharing = byPrefix.get(prefix);
      if (sharing) sharing.push(bootstrap);
      else byPrefix.set(prefix, [bootstrap]);
    }
  return (source) =>
    prefixesOf(source)
      .map((prefix) => byPrefix.get(prefix))
      .findLast(Boolean) ?? bootstraps;
}

/** Returns a function that gives the batches that a period overlaps, or else the likeliest one. */
function batchFinder(bootstraps: Bootstrap[]): (period: Interval) => Batch[] {
  const batches = bursts(bootstraps, 0).map((batch) => ({ ...spanOf(batch), bootstraps: new Set(batch) }));
  const index = new IntervalIndex(batches);
  return ({ start, end }) => {
    // Nothing ties a log without times to the events of any run, so it need not join them all.
    if (Number.isNaN(start)) return [{ start, end, bootstraps: new Set(bootstraps.slice(0, 1)) }];
    const overlapping = index.touching(start, end);
    return overlapping.length > 0 ? overlapping : [likeliestBatch(start, batches)];
  };
}

/** The batch that a log starts next to or whole hours from, or else the last one before it. `batches` are in order. */
function likeliestBatch(start: number, batches: Batch[]): Batch {
  const next = firstIndex(batches.length, (n) => batches[n].start > start);
  const neighbours = batches.slice(Math.max(0, next - 1), next + 1);
  const gapTo = (batch: Batch): number => Math.max(batch.start - start, start - batch.end);
  const nearest = maxBy(neighbours, (batch) => -gapTo(batch));
  if (gapTo(nearest) <= NEAR_MS) return nearest;
  const inOtherZone = maxBy(batches, (batch) => -distanceInAnyZone(batch.start, start));
  return distanceInAnyZone(inOtherZone.start, start) <= NEAR_MS ? inOtherZone : neighbours[0];
}
