// Times are milliseconds since 1970 on the log's own clock, read as if it were UTC. NaN is an unknown time.

export const DAY = 86_400_000;
export const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

export function twoDigits(text: string, at: number): number {
  return (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;
}

/** Milliseconds since midnight of the `hh:mm:ss.fraction` at `at`. The fraction is optional. */
export function timeOfDay(text: string, at: number): number {
  const seconds = twoDigits(text, at) * 3600 + twoDigits(text, at + 3) * 60 + twoDigits(text, at + 6);
  if (text.charCodeAt(at + 8) !== 46) return seconds * 1000;
  let micros = 0;
  let digits = 0;
  for (let digit; digits < 6 && (digit = text.charCodeAt(at + 9 + digits) - 48) >= 0 && digit <= 9; digits++)
    micros = micros * 10 + digit;
  for (; digits < 6; digits++) micros *= 10;
  return seconds * 1000 + micros / 1000;
}

/** The shortest way from one time of day to another, which may cross midnight. Whole days are ignored. */
export function clockDistance(from: number, to: number): number {
  const distance = to - from;
  return distance - Math.round(distance / DAY) * DAY;
}

export interface Stamp {
  /** The date and time as written. */
  wall: number;
  /** How far the zone is ahead of UTC, if the stamp names one. */
  offset?: number;
}

const STAMP = /(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d:\d\d(?:\.\d{1,9})?) ?(Z|[+-]\d\d:?\d\d)?/;

/** The first full date and time in `text`. */
export function findStamp(text: string): Stamp | undefined {
  const match = STAMP.exec(text);
  if (!match) return undefined;
  const [, year, month, day, clock, zone] = match;
  const wall = Date.UTC(Number(year), Number(month) - 1, Number(day)) + timeOfDay(clock, 0);
  if (zone === undefined) return { wall };
  const minutes = zone === 'Z' ? 0 : twoDigits(zone, 1) * 60 + twoDigits(zone, zone.length - 2);
  return { wall, offset: (zone[0] === '-' ? -minutes : minutes) * 60_000 };
}

/** A time field's value: a full date and time, or the seconds, milli-, micro- or nanoseconds since 1970. */
export function parseStamp(text: string): Stamp | undefined {
  const epoch = Number(text);
  if (!(epoch > 0 && epoch < 1e19)) return findStamp(text);
  return { wall: epoch < 1e11 ? epoch * 1000 : epoch / (epoch < 1e14 ? 1 : epoch < 1e17 ? 1e3 : 1e6), offset: 0 };
}

export function shiftYears(time: number, years: number): number {
  const date = new Date(Math.floor(time));
  return date.setUTCFullYear(date.getUTCFullYear() + years) + (time - Math.floor(time));
}

/** How many years to add to `time` to bring it nearest to `anchor`. */
export function yearsTo(time: number, anchor: number): number {
  return Math.round((anchor - time) / (365.25 * DAY));
}

const UNITS: Record<string, number> = {
  h: 3_600_000,
  m: 60_000,
  s: 1000,
  ms: 1,
  µs: 1e-3,
  μs: 1e-3,
  us: 1e-3,
  ns: 1e-6,
};
const DURATION_PART = /(\d{1,12}(?:\.\d{1,12})?)(ms|[µμu]s|ns|h|m|s)/y;

/** Milliseconds in a Go duration such as `1m2.5s`; NaN if it is none. */
export function parseDuration(text: string): number {
  // Every trace has a whole number of milliseconds.
  let digits = 0;
  let whole = 0;
  for (let code; (code = text.charCodeAt(digits) - 48) >= 0 && code <= 9; digits++) whole = whole * 10 + code;
  if (digits > 0 && digits < 10 && text.length === digits + 2 && text.endsWith('ms')) return whole;
  const negative = text[0] === '-';
  let total = 0;
  DURATION_PART.lastIndex = negative ? 1 : 0;
  do {
    const part = DURATION_PART.exec(text);
    if (!part) return NaN;
    total += Number(part[1]) * UNITS[part[2]];
  } while (DURATION_PART.lastIndex < text.length);
  return negative ? -total : total;
}
