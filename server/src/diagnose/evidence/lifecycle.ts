// When each process started and stopped, as far as its log shows.
import type { Marker } from '../../catalogue/message';
import { groupBy } from '../../util/collections';
import { byStart } from '../../util/intervals';
import { firstIndex } from '../../util/search';
import type { LogEvent } from '../incident';

/** The markers of one process. Each list is in time order. */
export interface Lifecycle {
  /** The first line of each run. */
  starts: LogEvent[];
  /** Every line that shows it starting. An excerpt may have these without the first line. */
  startUpLines: LogEvent[];
  stops: LogEvent[];
  serving: LogEvent[];
  ready: LogEvent[];
}

/** Returns the lifecycle of the process that wrote an event. */
export function lifecycles(events: (marker: Marker) => LogEvent[]): (event: LogEvent) => Lifecycle {
  const byWriter = (...markers: Marker[]): Map<number, LogEvent[]> =>
    groupBy(markers.flatMap(events).sort(byStart), (event) => event.writer);
  const starts = byWriter('process-start');
  const startUpLines = byWriter('process-start', 'process-starting', 'process-serving');
  const stops = byWriter('process-stop');
  const serving = byWriter('process-serving');
  const ready = byWriter('process-ready');
  return ({ writer }) => ({
    starts: starts.get(writer) ?? [],
    startUpLines: startUpLines.get(writer) ?? [],
    stops: stops.get(writer) ?? [],
    serving: serving.get(writer) ?? [],
    ready: ready.get(writer) ?? [],
  });
}

export function lastBefore(events: LogEvent[], time: number): LogEvent | undefined {
  const count = firstIndex(events.length, (n) => events[n].start > time);
  return count > 0 ? events[count - 1] : undefined;
}

export function firstAfter(events: LogEvent[], time: number): LogEvent | undefined {
  return events.at(firstIndex(events.length, (n) => events[n].start >= time));
}
