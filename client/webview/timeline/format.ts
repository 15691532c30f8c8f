import { scaleLinear, scaleUtc } from 'd3-scale';
import type { TimeRange } from '../../../server/src/protocol/common';

const DAY_MS = 86_400_000;
const TICK_SPACING_PX = 110;
const DATED_TICK_SPACING_PX = 150;

export interface Tick {
  time: number;
  label: string;
}

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${ms < 10 ? Number(ms.toPrecision(2)) : Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(ms < 9995 ? 2 : 1)} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
}

export function spansDays({ start, end }: TimeRange): boolean {
  return Math.floor(start / DAY_MS) !== Math.floor(end / DAY_MS);
}

/** `7 Apr`. There is no year, because most logs do not give one. */
export function formatDate(time: number): string {
  return new Date(time).toUTCString().slice(5, 11).replace(/^0/, '');
}

/** `08:54:15.962` or `7 Apr 08:54:15.962`, on the log's own clock. */
export function formatTime(time: number, withDate: boolean): string {
  const clock = new Date(time).toISOString().slice(11, 23);
  return withDate ? `${formatDate(time)} ${clock}` : clock;
}

/** An instant, or the two ends of a range. The end has a date only if that differs from the start's. */
export function formatRange(range: TimeRange, withDate: boolean): string {
  const start = formatTime(range.start, withDate);
  return range.end > range.start ? `${start} – ${formatTime(range.end, withDate && spansDays(range))}` : start;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Axis ticks at round times. The labels have only as many digits as are needed to tell them apart. */
export function ticksOf({ start, end }: TimeRange, width: number, withDates: boolean): Tick[] {
  const count = Math.max(2, Math.floor(width / (withDates ? DATED_TICK_SPACING_PX : TICK_SPACING_PX)));
  const isFine = (end - start) / count < 1000;
  const times = isFine
    ? scaleLinear([start, end], [0, 1]).ticks(Math.min(count, end - start))
    : scaleUtc([start, end], [0, 1]).ticks(count).map(Number);
  const step = times.length > 1 ? times[1] - times[0] : end - start;
  const unneeded = step >= 1000 ? '.000'.length : step % 100 === 0 ? '00'.length : 0;
  const labelOf = (time: number): string => {
    if (withDates && step >= DAY_MS) return formatDate(time);
    const label = formatTime(time, withDates);
    return label.slice(0, label.length - unneeded);
  };
  return times.map((time) => ({ time, label: labelOf(time) }));
}
