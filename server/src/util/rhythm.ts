// A program retries at its own pace, often with a back-off that doubles. These functions follow that pace.
import { bursts, spanOf, type Interval } from './intervals';

/** A pause up to this many times as long as its neighbour keeps the rhythm. */
const RHYTHM_SLACK = 2.5;
/** A little over the longest usual back-off, which is 1,000 s. */
const SLOWEST_RHYTHM_MS = 1_200_000;
/** The lines of one attempt come within this of each other. */
const ATTEMPT_MS = 1000;

/** Like `bursts`, but a pause longer than `quiet` is bridged where single attempts repeat at a steady or slowing pace. */
export function rhythmicBursts<T extends Interval>(items: readonly T[], quiet: number): T[][] {
  const runs = bursts(items, quiet);
  if (runs.length < 2) return runs;
  const spans = runs.map(spanOf);
  const isAttempt = (n: number): boolean => n < spans.length && spans[n].end - spans[n].start <= 2 * ATTEMPT_MS;
  const pauseBefore = (n: number): number => spans[n].start - spans[n - 1].end;
  const isLike = (a: number, b: number): boolean => a <= b * RHYTHM_SLACK && b <= a * RHYTHM_SLACK;
  const joined = [runs[0]];
  let pace = longestPause(runs[0]);
  for (let n = 1; n < runs.length; n++) {
    const pause = pauseBefore(n);
    const setsPace = isAttempt(n - 1) && isAttempt(n) && n + 1 < runs.length && isLike(pause, pauseBefore(n + 1));
    const joins = pause <= SLOWEST_RHYTHM_MS && (pause <= pace * RHYTHM_SLACK || setsPace);
    if (joins) for (const item of runs[n]) joined[joined.length - 1].push(item);
    else joined.push(runs[n]);
    pace = Math.max(joins ? pause : 0, longestPause(runs[n]));
  }
  return joined;
}

/** The silence after which `items` have ended: at least `quiet`, and too long for their rhythm. They are in time order. */
export function endingSilence(items: readonly Interval[], quiet: number): number {
  return Math.max(quiet, RHYTHM_SLACK * longestPause(items));
}

/** `items` must be in time order. */
function longestPause(items: readonly Interval[]): number {
  let longest = 0;
  for (let n = 1; n < items.length; n++) longest = Math.max(longest, items[n].start - items[n - 1].end || 0);
  return longest;
}

/** How many separate attempts lie behind `items`, which must be in time order. */
export function attemptsIn(items: readonly Interval[]): number {
  let attempts = 0;
  let last = -Infinity;
  for (const { start } of items) {
    if (!(start - last >= ATTEMPT_MS)) continue;
    attempts++;
    last = start;
  }
  return attempts;
}
