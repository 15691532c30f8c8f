// The two ends of a period, given one by one as on the command line.
import type { Investigation } from '../../diagnose/investigation';
import { DAY, parseDuration } from '../../log/time';
import type { TimeRange } from '../../protocol/common';
import { spanOf } from '../../util/intervals';
import { QuestionError } from '../errors';
import { daysTouching, formatTimeRange, midnightOf, MOMENT, precisionOf, timeOfDay } from './timeRange';

const ONE_MOMENT = new RegExp(`^${MOMENT}$`, 'i');
const DATE = /^\d{4}-\d\d-\d\d$/;
const DURATION = /^(?:\d+(?:\.\d+)?(?:h|m|s))+$/;

export interface PeriodEnds {
  since?: string;
  until?: string;
}

/** Undefined if neither end is given. The period includes the whole of its last day, minute or second. Throws `QuestionError`. */
export function parsePeriod({ since, until }: PeriodEnds, investigation: Investigation): TimeRange | undefined {
  if (since === undefined && until === undefined) return undefined;
  const span = spanOf(investigation.periods);
  if (Number.isNaN(span.start)) throw new QuestionError('The log has no times, so no period can be taken from it.');
  const start = since === undefined ? -Infinity : parseMoment(since.trim(), span).start;
  const end = until === undefined ? Infinity : parseMoment(until.trim(), span).end;
  if (end < start) throw new QuestionError('The period ends before it starts.');
  if (start > span.end || end < span.start) throw new QuestionError(`The log does not have that time. ${runs(span)}`);
  return { start, end };
}

/** The day, minute or second that a text names. A duration counts back from the last record. */
function parseMoment(text: string, span: TimeRange): TimeRange {
  const lasting = (start: number, length: number): TimeRange => ({ start, end: start + length - 0.001 });
  if (DURATION.test(text)) return lasting(span.end - parseDuration(text), 1);
  if (DATE.test(text)) return lasting(midnightOf(text), DAY);
  const [, date, clock] = ONE_MOMENT.exec(text) ?? [];
  if (!clock)
    throw new QuestionError(
      `"${text}" is not a time. Give 09:15, 09:15:30 or 2026-03-12T09:15 on the log's clock, or 10m for ten minutes before its end.`,
    );
  const daily = lasting(timeOfDay(clock), precisionOf(clock));
  return lasting((date ? midnightOf(date) : dayOf(daily, clock, span)) + daily.start, precisionOf(clock));
}

/** The midnight of the one day on which the log has a time, or else of the day that brings it nearest to the log. */
function dayOf(daily: TimeRange, clock: string, span: TimeRange): number {
  const days = daysTouching(span, daily);
  if (days.length > 1)
    throw new QuestionError(`The log has ${clock} on several days, so put a date before it. ${runs(span)}`);
  if (days.length === 1) return days[0];
  const [first, last] = [span.start, span.end].map((time) => Math.floor(time / DAY) * DAY);
  return span.start - (first + daily.start) < last + daily.start - span.end ? first : last;
}

function runs(span: TimeRange): string {
  return `It runs from ${formatTimeRange(span, { start: span.start, end: span.start + DAY })}.`;
}
