// Calculations on time ranges. `view` is the visible range, and `span` is the range of the whole log.
import type { TimeRange } from '../../../server/src/protocol/common';
import type { TimelineDetail, TimelineIncident } from '../../../server/src/protocol/server/timeline';

const MIN_VIEW_MS = 5;
const MIN_FRAMED_MS = 1000;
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

/** Adds padding on both sides of a range. The result is at least one second long. */
export function framed(range: TimeRange): TimeRange {
  return around(middleOf(range), Math.max(lengthOf(range) * (1 + 2 * PADDING), MIN_FRAMED_MS));
}

/** Scales a view by `factor`, within the zoom limits, so that the time `anchor` stays at the same place on screen. */
export function zoomed(view: TimeRange, factor: number, anchor: number, span: TimeRange): TimeRange {
  const length = Math.min(Math.max(lengthOf(view) * factor, MIN_VIEW_MS), lengthOf(framed(span)));
  const start = anchor - ((anchor - view.start) * length) / lengthOf(view);
  return { start, end: start + length };
}

/** Keeps a view within the log's padded span, so that the user cannot pan away to times without records. */
export function confined(view: TimeRange, span: TimeRange): TimeRange {
  const limits = framed(span);
  const length = Math.max(lengthOf(view), MIN_VIEW_MS);
  if (length >= lengthOf(limits)) return limits;
  const start = Math.min(Math.max(view.start, limits.start), limits.end - length);
  return { start, end: start + length };
}

/** A view of the whole incident if its bars stay readable in `width` pixels, or else of the part around `record`. */
export function incidentView(incident: TimelineIncident, record: TimeRange, width: number): TimeRange {
  return readablePart(framed(incident), framed(record), incident.shortest, width);
}

/** A view of a record's incident, widened to its causes and consequences as far as most bars stay readable. */
export function focusView(detail: TimelineDetail, width: number): TimeRange {
  const { incident, chain } = detail;
  if (!incident) return framed(detail);
  const own = incidentView(incident, detail, width);
  return chain ? readablePart(union(framed(chain), own), own, chain.median, width) : own;
}

/** As much of `whole` around `core` as leaves a bar of `barMs` readable, and never less than `core`. 0 is no bar. */
function readablePart(whole: TimeRange, core: TimeRange, barMs: number, width: number): TimeRange {
  const length = Math.max((barMs * width) / READABLE_BAR_PX, lengthOf(core));
  if (barMs === 0 || lengthOf(whole) <= length) return whole;
  const start = Math.min(Math.max(middleOf(core) - length / 2, whole.start), whole.end - length);
  return { start, end: start + length };
}

/** Returns `view` if it shows any part of `target`, and otherwise a view that is centred on `target`. */
export function including(view: TimeRange, target: TimeRange): TimeRange {
  if (overlaps(view, target)) return view;
  return around(middleOf(target), Math.max(lengthOf(view), lengthOf(framed(target))));
}
