// When each process started and stopped, as far as its log shows.
import type { Marker } from '../../catalogue/message';
import { groupBy, memoized } from '../../util/collections';
import { byStart } from '../../util/intervals';
import { firstIndex } from '../../util/search';
import type { LogEvent } from '../incident';
import type { Activity } from './activity';

/** Noise may come this long before its marker: the start line is not the very first, and etcd may be stopped first. */
export const LEAD_MS = 3000;
/** It takes at least this long to start a process again after it died. */
const RESTART_MS = 500;

/** The markers of one process. Each list is in time order. */
export interface Lifecycle {
  /** The first line of each run. */
  starts: LogEvent[];
  /** Every line that shows it starting. An excerpt may have these without the first line. */
  startUpLines: LogEvent[];
  stops: LogEvent[];
  serving: LogEvent[];
  ready: LogEvent[];
  /** When the run before one of `starts` wrote its last record; -Infinity if there was none. */
  endOfRunBefore: (start: LogEvent) => number;
  /** The address that an apiserver logged with one of `starts`. An export may hold replicas as if they were one. */
  addressOf: (start: LogEvent) => string | undefined;
}

/** Returns the lifecycle of the process that wrote an event. */
export function lifecycles(events: (marker: Marker) => LogEvent[], activity: Activity): (event: LogEvent) => Lifecycle {
  const byWriter = (...markers: Marker[]): Map<number, LogEvent[]> =>
    groupBy(markers.flatMap(events).sort(byStart), (event) => event.writer);
  const starts = byWriter('process-start');
  const startUpLines = byWriter('process-start', 'process-starting', 'process-serving');
  const stops = byWriter('process-stop');
  const serving = byWriter('process-serving');
  const ready = byWriter('process-ready');
  const addresses = byWriter('apiserver-address');
  const addressOf = ({ writer, start }: LogEvent): string | undefined => {
    const line = lastBefore(addresses.get(writer) ?? [], start);
    return line && start - line.start <= LEAD_MS ? line.match.values.address : undefined;
  };
  // Every event near a restart asks for this.
  const endOfRunBefore = memoized(({ program, start }: LogEvent): number => {
    const times = activity(program);
    // The lines just before a start line belong to that start.
    return times[firstIndex(times.length, (n) => !(start - times[n] > LEAD_MS)) - 1] ?? -Infinity;
  });
  return ({ writer }) => ({
    starts: starts.get(writer) ?? [],
    startUpLines: startUpLines.get(writer) ?? [],
    stops: stops.get(writer) ?? [],
    serving: serving.get(writer) ?? [],
    ready: ready.get(writer) ?? [],
    endOfRunBefore,
    addressOf,
  });
}

/**
 * How long after `time` the start line of its run may come. If an earlier run ended with no logged stop, this is very
 * short, because what comes just before that restart may be why it died.
 */
export function leadAt(time: number, life: Lifecycle): number {
  const restart = firstAfter(life.starts, time);
  if (!restart || restart.start - time > LEAD_MS || life.endOfRunBefore(restart) === -Infinity) return LEAD_MS;
  return stopOfRunAt(time, life) ? LEAD_MS : RESTART_MS;
}

/** The last stop line of the run that wrote at `time`, if it came no more than `aheadMs` after that. */
export function stopOfRunAt(time: number, { starts, stops }: Lifecycle, aheadMs: number = 0): LogEvent | undefined {
  const stop = lastBefore(stops, time + aheadMs);
  return stop && (lastBefore(starts, time)?.start ?? -Infinity) < stop.start ? stop : undefined;
}

export function lastBefore(events: LogEvent[], time: number): LogEvent | undefined {
  const count = firstIndex(events.length, (n) => events[n].start > time);
  return count > 0 ? events[count - 1] : undefined;
}

export function firstAfter(events: LogEvent[], time: number): LogEvent | undefined {
  return events[firstIndex(events.length, (n) => events[n].start >= time)];
}
