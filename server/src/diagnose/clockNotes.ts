import { maxBy } from '../util/collections';
import { bursts, spanOf, type Interval } from '../util/intervals';
import { formatDuration, formatShift, plural } from '../util/wording';
import type { Note } from './incident';
import { HOUR, NEAR_MS, WIDEST_ZONE_HOURS } from './timeZones';

interface LogPeriod extends Interval {
  source: number;
}

/** Logs that overlap each other, and not the main group. */
interface Outliers {
  group: LogPeriod[];
  main: LogPeriod[];
  mainSpan: Interval;
}

/** `periods` are by source, and include the user's `shifts`. No shift is suggested from one run to another. */
export function clockNotes(periods: Interval[], shifts: readonly number[], runs: number[][]): Note[] {
  const timedRuns = runs.map((run) =>
    run.map((source) => ({ ...periods[source], source })).filter(({ start }) => !Number.isNaN(start)),
  );
  const scope = runs.length > 1 ? ' of its run' : '';
  const within = timedRuns.flatMap(outliersAmong).flatMap((outliers) => notesOnGroup(outliers, scope, shifts));
  if (runs.length === 1) return within;
  const noted = new Set(within.map(({ source }) => source));
  const runPeriods = timedRuns.flatMap((run) => {
    const span = spanOf(run);
    return run.map(({ source }) => ({ ...span, source }));
  });
  const between = outliersAmong(runPeriods).map((outliers) => noOverlapNote(outliers, ''));
  return [...within, ...between.filter(({ source }) => !noted.has(source))];
}

/** The largest group of logs that overlap is taken to be right, or of equal groups the one with the first log. */
function outliersAmong(periods: LogPeriod[]): Outliers[] {
  const [main, ...apart] = bursts(periods, NEAR_MS)
    .map((group) => group.sort((a, b) => a.source - b.source))
    .sort((a, b) => b.length - a.length || a[0].source - b[0].source);
  if (apart.length === 0) return [];
  const mainSpan = spanOf(main);
  return apart.map((group) => ({ group, main, mainSpan }));
}

function nameOf(main: LogPeriod[], scope: string): string {
  return (main.length > 1 ? plural(main.length, 'other log') : 'the first') + scope;
}

function noOverlapNote({ group, main, mainSpan }: Outliers, scope: string): Note {
  const gap = formatDuration(gapBetween(mainSpan, group[0]));
  const message = `This log lies ${gap} from ${nameOf(main, scope)}, so they show no event together.`;
  return { code: 'logs-do-not-overlap', source: group[0].source, message };
}

function notesOnGroup(outliers: Outliers, scope: string, shifts: readonly number[]): Note[] {
  const { group, main, mainSpan } = outliers;
  const span = spanOf(group);
  const isWithinZones = gapBetween(mainSpan, span) <= WIDEST_ZONE_HOURS * HOUR + NEAR_MS;
  const hours = isWithinZones ? hoursToLineUp(span, main) : undefined;
  if (hours === undefined) return [noOverlapNote(outliers, scope)];
  const shift = hours * HOUR;
  const looks = `This log looks ${Math.abs(hours)} h ${hours < 0 ? 'ahead of' : 'behind'} ${nameOf(main, scope)}, as in another time zone.`;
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
