import { setImmediate as nextTurn } from 'node:timers/promises';
import { shapeOf } from '../../catalogue/shape';
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { LEVELS } from '../../log/head';
import { detach } from '../../util/strings';
import { TextMemo } from '../../util/textMemo';

const KEPT_RECORDS = 3;
const BATCH = 5000;
const REMEMBERED_MESSAGES = 20_000;
/** "Much more frequent" is this many times as often, and this many more. */
const GROWTH = { factor: 3, least: 5 };

export interface Tally {
  count: number;
  /** The first few. */
  refs: Ref[];
}

interface ShapeTally extends Tally {
  /** How much its records can matter: 0 if all are routine, more for a higher level or for an incident's. */
  concern: number;
}

export interface MessageChange {
  change: 'new' | 'more' | 'gone';
  shape: string;
  isRoutine: boolean;
  good: Tally;
  bad: Tally;
}

const ORDER = { new: 0, more: 0, gone: 1 };
const NONE: ShapeTally = { count: 0, refs: [], concern: 0 };

/** The message shapes that are new, much more frequent or gone, those that can matter first. */
export async function messageChanges(
  good: Investigation,
  bad: Investigation,
  signal?: AbortSignal,
): Promise<MessageChange[]> {
  const [before, after] = [await shapesIn(good, signal), await shapesIn(bad, signal)];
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

async function shapesIn(investigation: Investigation, signal?: AbortSignal): Promise<Map<string, ShapeTally>> {
  const tallies = new Map<string, ShapeTally>();
  const shapes = new TextMemo<string>(REMEMBERED_MESSAGES);
  for (const [source, log] of investigation.logs.entries()) {
    for (let row = 0; row < log.count; row++) {
      const ref = { source, record: row };
      const record = log.record(row);
      const isPlain = !record.head.members && !record.isTrace;
      const shape = isPlain
        ? (shapes.get(record.message) ?? shapes.set(record.message, shapeOf(record)))
        : shapeOf(record);
      let tally = tallies.get(shape);
      if (!tally) tallies.set(detach(shape), (tally = { count: 0, refs: [], concern: 0 }));
      if (tally.count++ < KEPT_RECORDS) tally.refs.push(ref);
      tally.concern = Math.max(tally.concern, concernOf(investigation, ref));
      if (row % BATCH > 0) continue;
      await nextTurn();
      signal?.throwIfAborted();
    }
  }
  return tallies;
}

function concernOf(investigation: Investigation, ref: Ref): number {
  if (investigation.routineReason(ref)) return 0;
  if (investigation.incidentsOf(ref).some(({ severity }) => severity !== 'info')) return LEVELS.length + 1;
  return 1 + investigation.logs[ref.source].index.level.get(ref.record);
}
