import type { Investigation } from '../../diagnose/investigation';
import { DAY } from '../../log/time';
import type { TimeRange } from '../../protocol/common';
import { spanOf } from '../../util/intervals';
import { listOf } from '../../util/wording';
import { QuestionError } from '../errors';

export const MOMENT = String.raw`(?:(\d{4}-\d\d-\d\d)[ T])?(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?)Z?`;
const RANGE = new RegExp(String.raw`^(?:from )?${MOMENT}(?: ?(?:to|until|[-–—,]|\.\.) ?| )${MOMENT}$`, 'i');
const END_OF_DAY = /^24:00(?::00)?$/;
const OUT_OF_ORDER = 'The range ends before it starts.';
/** A longer range over a midnight that the log does not have is more likely two times in the wrong order. */
const LONGEST_NIGHT = DAY / 2;

/** Writes a range in the form that `parseTimeRange` reads. Dates are included only if `within` spans several days. */
export function formatTimeRange({ start, end }: TimeRange, within: TimeRange = { start, end }): string {
  const isOneDay = Math.floor(within.start / DAY) === Math.floor(within.end / DAY);
  return [start, end]
    .map((time) =>
      new Date(Math.floor(time))
        .toISOString()
        .slice(isOneDay ? 11 : 0, 19)
        .replace('T', ' '),
    )
    .join(' to ');
}

/**
 * Reads `09:15 to 09:16:30`, with or without dates. The range includes the whole of its last minute or second. Without
 * dates it lies on the one day on which the logs have that time. Throws `QuestionError`.
 */
export function parseTimeRange(text: string, investigation: Investigation): TimeRange {
  const parts = RANGE.exec(text.trim().replace(/\s+/g, ' '));
  if (!parts)
    throw new QuestionError('Give two times, such as 09:15 to 09:16:30. Each may follow a date: 2026-03-12 09:15.');
  const [, startDate, startClock, endDate, endClock] = parts;
  const start = timeOfDay(startClock);
  const end = (END_OF_DAY.test(endClock) ? DAY : timeOfDay(endClock) + precisionOf(endClock)) - 0.001;
  if (startDate && endDate) {
    const range = { start: midnightOf(startDate) + start, end: midnightOf(endDate) + end };
    if (range.end < range.start) throw new QuestionError(OUT_OF_ORDER);
    return range;
  }
  const night = end < start ? DAY : 0;
  const daily = { start, end: end + night };
  const span = spanOf(investigation.periods);
  const isPlausible = !night || daily.end - daily.start <= LONGEST_NIGHT;
  const given = startDate ? midnightOf(startDate) : endDate ? midnightOf(endDate) - night : undefined;
  const possible = given === undefined ? daysTouching(span, daily) : [given];
  const days = possible.filter((day) => isPlausible || (span.start < day + DAY && day + DAY <= span.end));
  if (days.length === 0) {
    if (!isPlausible) throw new QuestionError(OUT_OF_ORDER);
    const runs = Number.isNaN(span.start) ? '' : ` It runs from ${formatTimeRange(span)}.`;
    throw new QuestionError(`The log does not have that time.${runs}`);
  }
  const day = days.length === 1 ? days[0] : onlyDayWithRecords(days, daily, investigation);
  return { start: day + daily.start, end: day + daily.end };
}

export function timeOfDay(clock: string): number {
  const [hours, minutes, seconds = 0] = clock.split(':').map(Number);
  if (hours > 23 || minutes > 59 || seconds >= 60) throw new QuestionError(`${clock} is not a time of day.`);
  return (hours * 3600 + minutes * 60 + seconds) * 1000;
}

export function precisionOf(clock: string): number {
  return clock.includes('.') ? 1 : clock.split(':').length > 2 ? 1000 : 60_000;
}

export function midnightOf(date: string): number {
  const time = Date.parse(date);
  // `Date.parse` takes 30 February for a day in March.
  if (Number.isNaN(time) || dateOf(time) !== date) throw new QuestionError(`${date} is not a date.`);
  return time;
}

function dateOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** The midnights from which `daily` touches `period`. */
export function daysTouching(period: TimeRange, daily: TimeRange): number[] {
  const days: number[] = [];
  for (let day = Math.ceil((period.start - daily.end) / DAY) * DAY; day + daily.start <= period.end; day += DAY)
    days.push(day);
  return days;
}

function onlyDayWithRecords(days: number[], daily: TimeRange, investigation: Investigation): number {
  const occupied = new Set<number>();
  const add = (period: TimeRange): void => daysTouching(period, daily).forEach((day) => occupied.add(day));
  investigation.logs.forEach((log, source) => {
    for (let record = 0; record < log.count; record++) {
      const time = investigation.time({ source, record });
      add({ start: time, end: time });
    }
  });
  // The filter keeps a request for any part of its duration.
  investigation.requests.forEach(add);
  const found = days.filter((day) => occupied.has(day));
  if (found.length === 1) return found[0];
  if (found.length === 0) throw new QuestionError('The log has no record at that time on any day.');
  const dates = listOf(found.map(dateOf), 4);
  throw new QuestionError(`The log has that time on ${dates}. Put one of these dates before the first time.`);
}
