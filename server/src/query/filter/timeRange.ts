import { DAY } from '../../log/time';
import type { TimeRange } from '../../protocol/common';

const MOMENT = /(?:(\d{4}-\d\d-\d\d)[ T])?(\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)?/g;

/** Writes a range in the form that `parseTimeRange` reads. Dates are included only if the range spans several days. */
export function formatTimeRange({ start, end }: TimeRange): string {
  const isOneDay = Math.floor(start / DAY) === Math.floor(end / DAY);
  return [start, end]
    .map((time) =>
      new Date(time)
        .toISOString()
        .slice(isOneDay ? 11 : 0, 19)
        .replace('T', ' '),
    )
    .join(' to ');
}

/**
 * Reads `09:15 to 09:16:30`, with or without dates. A missing date is taken from `log`, the period that the log spans.
 * The range includes the whole of its last minute or second.
 */
export function parseTimeRange(text: string, log: TimeRange): TimeRange | undefined {
  const moments = [...text.matchAll(MOMENT)];
  if (moments.length !== 2) return undefined;
  let day = Math.floor(log.start / DAY) * DAY;
  const [start, end] = moments.map(([, date, hours, minutes, seconds, fraction], n) => {
    if (date) day = Date.parse(date);
    const time =
      day + (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds ?? 0) + Number(fraction ?? 0)) * 1000;
    return n === 0 ? time : time + (fraction ? 1 : seconds ? 1000 : 60_000) - 0.001;
  });
  const endsNextDay = end < start && !moments[1][1] && log.end >= day + DAY;
  const range = { start, end: endsNextDay ? end + DAY : end };
  return range.start <= range.end ? range : undefined;
}
