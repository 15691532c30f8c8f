// Finds the times when an apiserver was held to a small CPU quota. The kernel then lets it run only at the start of
// each period, so its requests begin and end in short slices with nothing between them.
import { bursts, spanOf, type IntervalIndex } from '../../util/intervals';
import { blamesNoOther } from '../evidence/requests';
import type { LogEvent, Request } from '../incident';
import { clientsOf } from '../phrases';

/** The kubelet's default for `--cpu-cfs-quota-period`. */
const PERIOD_MS = 100;
const SLICE_MS = 15;
const FEWEST_REQUESTS = 5;
const QUIET_MS = 3000;

/** The runs of slow requests that show starvation. `index` has all the apiserver's requests, and `reports` etcd's own. */
export function starvedRuns(
  slow: Request[],
  index: IntervalIndex<Request>,
  reports: IntervalIndex<LogEvent>,
): Request[][] {
  return bursts(slow, QUIET_MS).filter((run) => {
    // One client alone may keep such a pace by a timer of its own.
    if (run.length < FEWEST_REQUESTS || clientsOf(run).length < 2) return false;
    // Many steps each lose a little, so few requests have one culprit.
    const blamed = run.filter((request) => !blamesNoOther(request));
    const { start, end } = spanOf(run);
    if (blamed.length > run.length / 2 || reports.touching(start, end).length > 0) return false;
    const times: number[] = [];
    for (const request of index.touching(start, end)) times.push(request.start, request.end);
    const moments = new Float64Array(times.filter((time) => time >= start && time <= end)).sort();
    const steps = Array.from(moments.subarray(1), (moment, n) => moment - moments[n]);
    return isEmptyBetweenSlices(steps, (end - start) / steps.length) || keepsTime(steps, run);
  });
}

/** For many moments: two are in one slice or a period apart, and far less often in between than chance would have it. */
function isEmptyBetweenSlices(steps: number[], mean: number): boolean {
  const count = (from: number, to: number): number => steps.filter((step) => step >= from && step < to).length;
  const [from, to] = [SLICE_MS, PERIOD_MS - SLICE_MS];
  // Between moments that fall at random, the steps are distributed exponentially.
  const expected = steps.length * (Math.exp(-from / mean) - Math.exp(-to / mean));
  return expected >= 5 && count(from, to) <= expected / 5 && count(to, PERIOD_MS + 2 * SLICE_MS) >= 3;
}

/** For few moments: nearly all lie whole periods apart. One client's steady pace or a fixed delay must not explain that. */
function keepsTime(steps: number[], run: Request[]): boolean {
  const periodsIn = (ms: number): number => Math.round(ms / PERIOD_MS);
  const long = steps.filter((step) => step >= SLICE_MS && step < 10 * PERIOD_MS);
  const whole = long.filter((step) => Math.abs(step - periodsIn(step) * PERIOD_MS) <= PERIOD_MS / 10);
  const lengths = new Set(run.map(({ duration }) => periodsIn(duration)));
  return whole.length >= Math.max(6, 0.9 * long.length) && lengths.size >= 2 && clientsOf(run).length >= 3;
}
