// klog has no time zone, so logs of one event may lie whole hours apart.

export const HOUR = 3_600_000;
export const WIDEST_ZONE_HOURS = 14;
/** A quiet component stops logging long before the others, and may start a little after them. */
export const NEAR_MS = 120_000;

/** How far apart two times are, in the pair of time zones that brings them closest. */
export function distanceInAnyZone(a: number, b: number): number {
  const gap = Math.abs(a - b);
  return Math.abs(gap - Math.min(Math.round(gap / HOUR), WIDEST_ZONE_HOURS) * HOUR);
}
