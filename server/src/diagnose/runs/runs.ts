// Tells the logs of separate clusters apart, such as several runs of a CI job. Without evidence, logs stay together.
import { connectedGroups, groupBy, maxBy } from '../../util/collections';
import { bursts } from '../../util/intervals';
import { distanceInAnyZone, HOUR, WIDEST_ZONE_HOURS } from '../timeZones';
import { bootstrapIn, type Bootstrap, type TimedLogs } from './bootstraps';
import { placement } from './placement';

/** Replicas that start together race to bootstrap their cluster, and the losers log the same line. */
const RACE_MS = 1000;
/** The same across time zones. It is shorter, as separate runs are often nearly whole hours apart by chance. */
const RACE_ACROSS_ZONES_MS = 100;

/** The sources of each run, in ascending order. A cluster is created once, so two bootstraps are two runs. */
export function separateRuns(timed: TimedLogs): number[][] {
  const { logs, duplicates } = timed;
  const sources = [...logs.keys()];
  if (sources.length < 2) return [sources];
  const bootstraps = distinctBootstraps(
    sources.flatMap((source) => bootstrapIn(source, timed) ?? []),
    timed,
  );
  if (bootstraps.length < 2) return [sources];

  const firstTwin = (source: number): number => duplicates.twinsOf(source)[0];
  const links = sources.map((source): [number, number] => [source, firstTwin(source)]);
  const together = new Set<Iterable<Bootstrap>>(races(bootstraps));
  const placed = new Set(bootstraps.map(({ source }) => firstTwin(source)));
  const place = placement(bootstraps, timed);
  for (const source of sources.filter((source) => source === firstTwin(source) && !placed.has(source)))
    // A log that may belong to several runs joins them into one.
    for (const group of place(source)) {
      const [first] = group;
      links.push([source, first.source]);
      together.add(group);
    }
  for (const [first, ...others] of together) for (const { source } of others) links.push([source, first.source]);
  return connectedGroups(sources, links);
}

/**
 * The apiservers' bootstraps, and those of etcd that stand for a further cluster. A cluster may have several etcds, so
 * these count only if the same member was created more than once.
 */
function distinctBootstraps(all: Bootstrap[], timed: TimedLogs): Bootstrap[] {
  const ofApiservers = all.filter(({ member }) => member === undefined);
  const repeated = [...groupBy(all, ({ member }) => member)]
    .filter(([member, alike]) => member !== undefined && alike.length > 1)
    .map(([, alike]) => withoutCopies(alike, timed))
    .filter((alike) => alike.length > 1);
  if (ofApiservers.length === 0 || repeated.length === 0) return [...ofApiservers, ...repeated.flat()];
  const place = placement(ofApiservers, timed);
  const apiserverOf = ({ source }: Bootstrap): Bootstrap => {
    const [[first]] = place(source);
    return first;
  };
  const further = repeated.flatMap((alike) =>
    [...groupBy(alike, apiserverOf)].flatMap(([apiserver, rivals]) => {
      const own = maxBy(rivals, ({ time }) => -distanceInAnyZone(time, apiserver.start));
      return rivals.filter((rival) => rival !== own);
    }),
  );
  return [...ofApiservers, ...further];
}

function withoutCopies(bootstraps: Bootstrap[], { duplicates }: TimedLogs): Bootstrap[] {
  return [...groupBy(bootstraps, ({ source }) => duplicates.twinsOf(source)[0]).values()].map(([first]) => first);
}

/** The groups of bootstraps that happened at one moment, and so may be of one cluster. */
function races(bootstraps: Bootstrap[]): Bootstrap[][] {
  const near = (items: Bootstrap[], timeOf: (bootstrap: Bootstrap) => number, gap: number): Bootstrap[][] =>
    bursts(
      items.map((bootstrap) => ({ bootstrap, start: timeOf(bootstrap), end: timeOf(bootstrap) })),
      gap,
    ).map((burst) => burst.map(({ bootstrap }) => bootstrap));
  const acrossZones = near(bootstraps, ({ time }) => time % HOUR, RACE_ACROSS_ZONES_MS).flatMap((group) =>
    near(group, ({ time }) => time, WIDEST_ZONE_HOURS * HOUR + RACE_ACROSS_ZONES_MS),
  );
  return [...near(bootstraps, ({ time }) => time, RACE_MS), ...acrossZones];
}
