// Whether another apiserver was serving while one restarted.
import type { Program } from '../../catalogue/kind';
import { groupBy } from '../../util/collections';
import { IntervalIndex, type Interval } from '../../util/intervals';
import type { LogEvent } from '../incident';
import type { Evidence } from './evidence';
import { firstAfter, stopOfRunAt, type Lifecycle } from './lifecycle';

const APISERVER = 'kube-apiserver';

/** Returns a test of whether another apiserver was up all through the downtime that ends with a start line. */
export function replicaCover({
  run,
  events,
  programs,
  components,
  lifecycleOf,
}: Evidence): (start: LogEvent) => boolean {
  const logged = run.flatMap((source) => (components[source].includes('audit') ? [] : programs[source]));
  const servers = [...new Set(logged)].filter(({ name }) => name === APISERVER);
  if (servers.length < 2) return () => false;
  const changes = groupBy([...events('process-start'), ...events('process-stop')], ({ program }) => program);
  const downtimesOf = (server: Program): Interval[] =>
    (changes.get(server) ?? []).map((event) => downtimeAt(event, lifecycleOf(event)));
  const downtimes = servers.map((server) => ({ server, index: new IntervalIndex(downtimesOf(server)) }));
  return (start) => {
    if (start.match.entry?.component !== APISERVER) return false;
    const life = lifecycleOf(start);
    const { start: silent, end } = downtimeAt(start, life);
    // A moment before its start line, the earlier run is still the current one.
    const from = stopOfRunAt(start.start - 1, life, 1)?.start ?? silent;
    return downtimes.some(
      ({ server, index }) => server.start <= from && server.end >= end && index.touching(from, end).length === 0,
    );
  };
}

/** From a stop line, or from the last record before a start line, until the process serves again. */
function downtimeAt(event: LogEvent, { starts, serving, endOfRunBefore }: Lifecycle): Interval {
  const restart = firstAfter(starts, event.start);
  return {
    start: event.match.kind === 'process-stop' ? event.start : endOfRunBefore(event),
    end: restart ? (firstAfter(serving, restart.start) ?? restart).start : Infinity,
  };
}
