import { shapeOf } from '../../catalogue/shape';
import type { Incident, Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { LEVELS } from '../../log/head';
import type { Phrase } from '../../log/phrase';
import { detach } from '../../util/strings';
import { sweep, type Scope } from '../sweep';

const KEPT_RECORDS = 3;

export interface RecordCount {
  count: number;
  /** The first few of the counted records. */
  refs: Ref[];
}

/** The records of one message shape, summed up. */
export class ShapeTally implements RecordCount {
  count = 0;
  readonly refs: Ref[] = [];
  /** The highest level of its records that are not routine, as an index in `LEVELS`. -1 if all are routine. */
  concernLevel = -1;
  /** The worst incident that one of its records is in. */
  incident: Incident | undefined;

  add(investigation: Investigation, ref: Ref): void {
    if (this.count++ < KEPT_RECORDS) this.refs.push(ref);
    if (investigation.routineReason(ref)) return;
    this.concernLevel = Math.max(this.concernLevel, investigation.logs[ref.source].index.level.get(ref.record));
    const incident = investigation.incidentsOf(ref)[0] as Incident | undefined;
    if (incident && incident.rank < (this.incident?.rank ?? Infinity)) this.incident = incident;
  }

  /** How much the records can matter: 0 if all are routine, more for a higher level, and most in a serious incident. */
  get concern(): number {
    return this.incident && this.incident.severity !== 'info' ? LEVELS.length + 1 : this.concernLevel + 1;
  }
}

const shapes = new WeakMap<Phrase, string>();

/** A record's shape, which is remembered for a phrase that repeats. */
export function shapeAt(investigation: Investigation, ref: Ref): string {
  const record = investigation.record(ref);
  const { phrase } = record;
  if (!phrase || phrase.uses === 1) return shapeOf(record);
  let shape = shapes.get(phrase);
  if (shape === undefined) shapes.set(phrase, (shape = detach(shapeOf(record))));
  return shape;
}

/** Counts the records of each message shape. */
export async function tallyShapes(investigation: Investigation, scope: Scope): Promise<Map<string, ShapeTally>> {
  const tallies = new Map<string, ShapeTally>();
  await sweep(investigation, scope, (ref) => {
    const shape = shapeAt(investigation, ref);
    let tally = tallies.get(shape);
    if (!tally) tallies.set(detach(shape), (tally = new ShapeTally()));
    tally.add(investigation, ref);
  });
  return tallies;
}
