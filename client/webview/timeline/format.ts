import { scaleLinear, scaleUtc } from 'd3-scale';
import type { TimeRange } from '../../../server/src/protocol/common';

const DAY_MS = 86_400_000;
const TICK_SPACING_PX = 110;

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${ms < 10 ? Number(ms.toPrecision(2)) : Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(ms < 9995 ? 2 : 1)} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
}

/** `08:54:15.962`, on the log's own clock. */
export function formatTime(time: number): string {
  return new Date(time).toISOString().slice(11, 23);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Axis ticks at round times. The labels have only as many digits as are needed to tell them apart. */
export function ticksOf({ start, end }: TimeRange, width: number): { time: number; label: string }[] {
  const count = Math.max(2, Math.floor(width / TICK_SPACING_PX));
  const isFine = (end - start) / count < 1000;
  const times = isFine
    ? scaleLinear([start, end], [0, 1]).ticks(Math.min(count, end - start))
    : scaleUtc([start, end], [0, 1]).ticks(count).map(Number);
  const step = times.length > 1 ? times[1] - times[0] : end - start;
  const [from, to] = end - start > DAY_MS ? [5, 16] : [11, step >= 1000 ? 19 : step % 100 === 0 ? 21 : 23];
  return times.map((time) => ({ time, label: new Date(time).toISOString().slice(from, to).replace('T', ' ') }));
}
