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

export interface RecordCount {
  count: number;
  /** The first few of the counted records. */
  refs: Ref[];
}

export interface ShapeTally extends RecordCount {
  /**
   * How much the shape's records can matter: 0 if all are routine, more for a higher log level, and most if a record
   * belongs to an error or warning incident.
   */
  concern: number;
}

/** Counts the records of each message shape. Yields to the event loop between batches, and can be cancelled. */
export async function tallyShapes(
  investigation: Investigation,
  signal?: AbortSignal,
): Promise<Map<string, ShapeTally>> {
  const tallies = new Map<string, ShapeTally>();
  const shapes = new TextMemo<string>(REMEMBERED_MESSAGES);
  for (const [source, log] of investigation.logs.entries()) {
    for (let row = 0; row < log.count; row++) {
      const ref = { source, record: row };
      if (investigation.isDuplicate(ref)) continue;
      const record = log.record(row);
      const isPlain = !record.head.members && !record.isTrace;
      const shape = isPlain ? shapes.recall(record.message, () => shapeOf(record)) : shapeOf(record);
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
