import { maxBy } from '../util/collections';
import { bursts, spanOf, type Interval } from '../util/intervals';
import { formatDuration, formatShift, plural } from '../util/wording';
import type { Note } from './incident';

const HOUR = 3_600_000;
const WIDEST_ZONE_HOURS = 14;
/** A quiet component stops logging long before the others, and may start a little after them. */
const NEAR_MS = 120_000;

interface Period extends Interval {
  source: number;
}

/**
 * klog has no time zone, so logs of one event may lie whole hours apart. The largest group of logs that overlap is
 * taken to be right, or of equal groups the one with the first log. `periods` include the user's `shifts`.
 */
export function clockNotes(periods: Interval[], shifts: readonly number[]): Note[] {
  const timed = periods.map((period, source) => ({ ...period, source })).filter(({ start }) => !Number.isNaN(start));
  const groups = bursts(timed, NEAR_MS)
    .map((group) => group.sort((a, b) => a.source - b.source))
    .sort((a, b) => b.length - a.length || a[0].source - b[0].source);
  const [main, ...apart] = groups;
  if (apart.length === 0) return [];
  const mainSpan = spanOf(main);
  return apart.flatMap((group) => notesOnGroup(group, main, mainSpan, shifts));
}

function notesOnGroup(group: Period[], main: Period[], mainSpan: Interval, shifts: readonly number[]): Note[] {
  const others = main.length > 1 ? plural(main.length, 'other log') : 'the first';
  const span = spanOf(group);
  const isWithinZones = gapBetween(mainSpan, span) <= WIDEST_ZONE_HOURS * HOUR + NEAR_MS;
  const hours = isWithinZones ? hoursToLineUp(span, main) : undefined;
  if (hours === undefined) {
    const gap = formatDuration(gapBetween(mainSpan, group[0]));
    const message = `This log lies ${gap} from ${others}, so they show no event together.`;
    return [{ code: 'logs-do-not-overlap', source: group[0].source, message }];
  }
  const shift = hours * HOUR;
  const looks = `This log looks ${Math.abs(hours)} h ${hours < 0 ? 'ahead of' : 'behind'} ${others}, as in another time zone.`;
  return group.map(({ source }) => {
    // A new shift replaces the old one, so the user needs their sum.
    const current = shifts[source];
    const advice = current
      ? `Change its shift from ${formatShift(current)} to ${formatShift(current + shift)}`
      : `Shift its clock by ${formatShift(shift)}`;
    return { code: 'clock-offset', source, message: `${looks} ${advice} to line them up.`, shift };
  });
}

/** The whole hours that bring the start or end of `period` closest to that of one of `others`, and make them meet. */
function hoursToLineUp({ start, end }: Interval, others: Interval[]): number | undefined {
  const fits = others.flatMap((other) =>
    [other.start - start, other.end - end].flatMap((gap) => {
      const hours = Math.round(gap / HOUR);
      const meets = gapBetween(other, { start: start + hours * HOUR, end: end + hours * HOUR }) <= NEAR_MS;
      return meets && Math.abs(hours) <= WIDEST_ZONE_HOURS ? [{ hours, miss: Math.abs(gap - hours * HOUR) }] : [];
    }),
  );
  return fits.length > 0 ? maxBy(fits, ({ miss }) => -miss).hours : undefined;
}

function gapBetween(a: Interval, b: Interval): number {
  return Math.max(a.start - b.end, b.start - a.end);
}
