import type { Investigation } from '../../diagnose/investigation';
import { ShapeTally, tallyShapes, type RecordCount } from '../patterns/shapeTallies';

/** A shape is much more frequent if it occurs at least `factor` times as often, and at least `least` more times. */
const GROWTH = { factor: 3, least: 5 };

export interface MessageChange {
  change: 'new' | 'more' | 'gone';
  shape: string;
  isRoutine: boolean;
  good: RecordCount;
  bad: RecordCount;
}

const ORDER = { new: 0, more: 0, gone: 1 };
const NONE = new ShapeTally();

/** The message shapes that are new, much more frequent or gone in the bad run. Routine messages come last. */
export async function messageChanges(
  good: Investigation,
  bad: Investigation,
  signal?: AbortSignal,
): Promise<MessageChange[]> {
  const [before, after] = [await tallyShapes(good, { signal }), await tallyShapes(bad, { signal })];
  return [...new Set([...after.keys(), ...before.keys()])]
    .flatMap((shape) => {
      const [was, is] = [before.get(shape) ?? NONE, after.get(shape) ?? NONE];
      const grew = is.count >= GROWTH.factor * was.count && is.count - was.count >= GROWTH.least;
      const change = was.count === 0 ? 'new' : is.count === 0 ? 'gone' : grew ? 'more' : undefined;
      const concern = Math.max(was.concern, is.concern);
      return change ? [{ change, shape, isRoutine: concern === 0, good: was, bad: is, concern } as const] : [];
    })
    .sort(
      (a, b) =>
        Number(a.isRoutine) - Number(b.isRoutine) ||
        ORDER[a.change] - ORDER[b.change] ||
        b.concern - a.concern ||
        Math.abs(b.bad.count - b.good.count) - Math.abs(a.bad.count - a.good.count),
    );
}
