// A process logs errors while it starts and stops that would be alarming at any other time.
import { DEFAULT_BURST_GAP_MS } from '../../catalogue/kind';
import { KINDS } from '../../catalogue/kinds';
import { burstsBy, spanOf } from '../../util/intervals';
import { firstIndex } from '../../util/search';
import type { LogEvent } from '../incident';

/** How long start-up and shutdown may take. */
const SETTLING_MS = 60_000;
/** Noise may come this long before its marker: the start line is not the very first, and etcd may be stopped first. */
const LEAD_MS = 3000;
/** Storage calls that were under way when serving began may still fail for this long. */
const SERVING_GRACE_MS = 1000;

/** When one process started, stopped, began to serve and became leader. Each list is in time order. */
export interface Lifecycle {
  starts: LogEvent[];
  stops: LogEvent[];
  serving: LogEvent[];
  leading: LogEvent[];
  /** The time of the log's first record. */
  logStart: number;
}

export function lastBefore(events: LogEvent[], time: number): LogEvent | undefined {
  const count = firstIndex(events.length, (n) => events[n].start > time);
  return count > 0 ? events[count - 1] : undefined;
}

export function firstAfter(events: LogEvent[], time: number): LogEvent | undefined {
  return events.at(firstIndex(events.length, (n) => events[n].start >= time));
}

/** Of one writer's events with a `routineAt`, those that its start or shutdown excuses. */
export function excusedEvents(events: LogEvent[], life: Lifecycle): LogEvent[] {
  const excused: LogEvent[] = [];
  for (const burst of burstsBy(events, (event) => event.match.entry, DEFAULT_BURST_GAP_MS)) {
    // A burst that continues after start-up is a fault from its first message.
    const { start, end } = spanOf(burst);
    const length = end - start;
    const lasts = length > SETTLING_MS || (length > LEAD_MS * 10 && !isStarting(burst[burst.length - 1], life));
    burst.forEach((event) => (isStopping(event, life) || (!lasts && isStarting(event, life))) && excused.push(event));
  }
  return excused;
}

function isStopping(event: LogEvent, { starts, stops }: Lifecycle): boolean {
  const early = event.match.entry?.cause === 'unreachable' ? LEAD_MS : 0;
  const stop = lastBefore(stops, event.start + early);
  if (!stop || event.start - stop.start > SETTLING_MS) return false;
  return (lastBefore(starts, event.start)?.start ?? -Infinity) < stop.start;
}

function isStarting({ start: time, match: { entry } }: LogEvent, life: Lifecycle): boolean {
  const start =
    lastBefore(life.starts, time + LEAD_MS)?.start ?? (entry?.routineAt === 'first-boot' ? life.logStart : NaN);
  if (!(time - start <= SETTLING_MS)) return false;
  const endsAt = entry?.kind && KINDS[entry.kind].startUpEndsAt;
  if (!endsAt) return true;
  if (endsAt === 'lease-acquired') return time < (firstAfter(life.leading, start)?.start ?? Infinity);
  // These are faults as soon as the process serves, and also if it never gets that far.
  const serving = firstAfter(life.serving, start)?.start ?? NaN;
  const restarted = firstAfter(life.starts, start + LEAD_MS)?.start ?? Infinity;
  return serving - start <= SETTLING_MS && serving < restarted && time <= serving + SERVING_GRACE_MS;
}
