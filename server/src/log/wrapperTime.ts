// The time of a record that has none of its own, such as a systemd or CoreDNS line, taken from its wrapper.
import type { Clock } from './clock';
import type { Head } from './head';
import { journalPrefixOf } from './formats/journal';
import { stampOf, type Origin } from './origin';
import type { RecordIndex } from './recordIndex';
import { DAY, yearsTo } from './time';

/** A wrapped record with a time of its own. It shows how far the wrapper's zone is from the log's. */
export interface TimedRecord {
  row: number;
  origin: Origin;
}

/** Any two zones differ by a multiple of this. */
const ZONE_STEP_MS = 15 * 60_000;

export function hasOwnTime(head: Head): boolean {
  return head.stamp !== undefined || !Number.isNaN(head.timeOfDay);
}

/** Undefined if the record has its own time, or its wrapper has none that fits the log. */
export function timeFromWrapper(
  head: Head,
  origin: Origin,
  timed: TimedRecord | undefined,
  index: RecordIndex,
  clock: Clock,
): number | undefined {
  if (hasOwnTime(head) || keepsPreviousTime(head)) return undefined;
  if (timed) {
    const near = index.time.get(timed.row);
    const zoneGap = Math.round((near - wallOf(timed.origin, near)) / ZONE_STEP_MS) * ZONE_STEP_MS;
    const time = wallOf(origin, near) + zoneGap;
    if (!Number.isNaN(time)) return Math.abs(zoneGap) <= DAY ? time : undefined;
  }
  const stamp = stampOf(origin);
  if (stamp) return clock.timeOfWrapper(stamp);
  const journal = journalPrefixOf(origin.prefix);
  return journal?.date ? clock.onDate(journal.date) + journal.timeOfDay : undefined;
}

/** What is left of a klog record, or is written among klog records, has the time of its neighbours however it is saved. */
function keepsPreviousTime({ format, level }: Head): boolean {
  return format === 'klog' || format === 'unparsed' || (format === 'bare' && level !== 'fatal');
}

/** The date and time that a wrapper shows, or NaN. A journal's date takes the year that puts it nearest to `near`. */
function wallOf(origin: Origin, near: number): number {
  const stamp = stampOf(origin);
  if (stamp) return stamp.wall;
  const journal = journalPrefixOf(origin.prefix);
  if (!journal?.date) return NaN;
  const inYear = (year: number): number => Date.UTC(year, Math.floor(journal.date / 100) - 1, journal.date % 100);
  const year = new Date(near).getUTCFullYear();
  return inYear(year + yearsTo(inYear(year), near)) + journal.timeOfDay;
}
