import type { Interval } from '../util/intervals';
import { formatDuration, formatShift } from '../util/wording';
import type { Note } from './incident';

const HOUR = 3_600_000;
const WIDEST_ZONE_HOURS = 14;
/** A quiet component stops logging long before the others, and may start a little after them. */
const NEAR_MS = 120_000;

/** klog has no time zone, so logs of one event may lie whole hours apart. Each is compared with the first log that has times. */
export function clockNotes(periods: Interval[]): Note[] {
  const timed = periods.map((period, source) => ({ ...period, source })).filter(({ start }) => !Number.isNaN(start));
  return timed.flatMap((period, n) => {
    const isApart = n > 0 && !timed.slice(0, n).some((earlier) => gapBetween(earlier, period) <= NEAR_MS);
    return isApart ? noteOn(period.source, period, timed[0]) : [];
  });
}

function gapBetween(a: Interval, b: Interval): number {
  return Math.max(a.start - b.end, b.start - a.end);
}

function noteOn(source: number, { start, end }: Interval, first: Interval): Note {
  const linesUp = (hours: number): boolean =>
    gapBetween(first, { start: start + hours * HOUR, end: end + hours * HOUR }) <= NEAR_MS;
  const hours = [first.start - start, first.end - end]
    .map((gap) => Math.round(gap / HOUR))
    .find((whole) => whole !== 0 && Math.abs(whole) <= WIDEST_ZONE_HOURS && linesUp(whole));
  if (hours === undefined) {
    const gap = formatDuration(gapBetween(first, { start, end }));
    return {
      code: 'logs-do-not-overlap',
      source,
      message: `This log lies ${gap} from the first, so they show no event together.`,
    };
  }
  const looks = `This log looks ${Math.abs(hours)} h ${hours < 0 ? 'ahead of' : 'behind'} the first, as in another time zone.`;
  const message = `${looks} Shift its clock by ${formatShift(hours * HOUR)} to line them up.`;
  return { code: 'clock-offset', source, message, shift: hours * HOUR };
}
