// When each process started and stopped, as far as its log shows.
import type { Marker } from '../../catalogue/message';
import type { ObservedLog } from '../../observe/observedLog';
import { groupBy } from '../../util/collections';
import { byStart } from '../../util/intervals';
import { firstIndex } from '../../util/search';
import type { LogEvent } from '../incident';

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
  /** When the run before one of `starts` wrote its last record. */
  endOfRunBefore: (start: LogEvent) => number;
  /** The address that an apiserver logged with one of `starts`. An export may hold replicas as if they were one. */
  addressOf: (start: LogEvent) => string | undefined;
}

/** Returns the lifecycle of the process that wrote an event. */
export function lifecycles(
  events: (marker: Marker) => LogEvent[],
  logs: readonly ObservedLog[],
): (event: LogEvent) => Lifecycle {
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
  // Every event near a restart asks for this, and the answer takes a walk back through the log.
  const runEnds = new Map<LogEvent, number>();
  const endOfRunBefore = (start: LogEvent): number => {
    const end = runEnds.get(start) ?? start.start - silenceBefore(logs[start.source], start.record);
    runEnds.set(start, end);
    return end;
  };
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

/** How long before a start line its writer last wrote, leaving out the lines that belong to that start. */
function silenceBefore(log: ObservedLog, start: number): number {
  const { writer } = log.index;
  for (let record = start - 1; record >= 0; record--) {
    const silence = log.time(start) - log.time(record);
    if (silence > LEAD_MS && writer.get(record) === writer.get(start)) return silence;
  }
  return Infinity;
}

export function lastBefore(events: LogEvent[], time: number): LogEvent | undefined {
  const count = firstIndex(events.length, (n) => events[n].start > time);
  return count > 0 ? events[count - 1] : undefined;
}

export function firstAfter(events: LogEvent[], time: number): LogEvent | undefined {
  return events.at(firstIndex(events.length, (n) => events[n].start >= time));
}
