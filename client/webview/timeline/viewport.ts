// The arithmetic of the visible range.
import type { TimeRange } from '../../../server/src/protocol/common';
import type { TimelineIncident } from '../../../server/src/protocol/server/timeline';

const NARROWEST_MS = 5;
const NARROWEST_FRAME_MS = 1000;
const PADDING = 0.12;
const READABLE_BAR_PX = 20;

export const lengthOf = ({ start, end }: TimeRange): number => end - start;
export const middleOf = ({ start, end }: TimeRange): number => (start + end) / 2;
export const overlaps = (a: TimeRange, b: TimeRange): boolean => a.start <= b.end && b.start <= a.end;
export const contains = (outer: TimeRange, inner: TimeRange): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;
export const union = (a: TimeRange, b: TimeRange): TimeRange => ({
  start: Math.min(a.start, b.start),
  end: Math.max(a.end, b.end),
});
export const between = (a: number, b: number): TimeRange => ({ start: Math.min(a, b), end: Math.max(a, b) });
export const around = (time: number, length: number): TimeRange => ({
  start: time - length / 2,
  end: time + length / 2,
});
export const shifted = ({ start, end }: TimeRange, by: number): TimeRange => ({ start: start + by, end: end + by });

/** A range with some room on both sides. An instant gets a second. */
export function framed(range: TimeRange): TimeRange {
  return around(middleOf(range), Math.max(lengthOf(range) * (1 + 2 * PADDING), NARROWEST_FRAME_MS));
}

/** Scales a view by `factor`, within its limits, and keeps the time `anchor` at its pixel. */
export function zoomed(view: TimeRange, factor: number, anchor: number, span: TimeRange): TimeRange {
  const length = Math.min(Math.max(lengthOf(view) * factor, NARROWEST_MS), lengthOf(framed(span)));
  const start = anchor - ((anchor - view.start) * length) / lengthOf(view);
  return { start, end: start + length };
}

/** Moves a view back to the log's span, so that nobody gets lost in empty time. */
export function confined(view: TimeRange, span: TimeRange): TimeRange {
  const limits = framed(span);
  const length = Math.max(lengthOf(view), NARROWEST_MS);
  if (length >= lengthOf(limits)) return limits;
  const start = Math.min(Math.max(view.start, limits.start), limits.end - length);
  return { start, end: start + length };
}

/** The whole incident if its bars stay readable in `width` pixels, or else the part of it around `record`. */
export function incidentView(incident: TimelineIncident, record: TimeRange, width: number): TimeRange {
  const whole = framed(incident);
  const readable = Math.max((incident.shortest * width) / READABLE_BAR_PX, lengthOf(framed(record)));
  if (incident.shortest === 0 || lengthOf(whole) <= readable) return whole;
  const start = Math.min(Math.max(middleOf(record) - readable / 2, whole.start), whole.end - readable);
  return { start, end: start + readable };
}

/** Leaves a view alone if it shows any of `target`, and otherwise centres it there. */
export function including(view: TimeRange, target: TimeRange): TimeRange {
  if (overlaps(view, target)) return view;
  return around(middleOf(target), Math.max(lengthOf(view), lengthOf(framed(target))));
}
