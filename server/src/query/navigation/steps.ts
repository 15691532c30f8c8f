import { inFileOrder, type Ref } from '../../diagnose/incident';
import type { Position } from '../../protocol/common';
import type { RelationKey, RelationSummary, Stop } from '../../protocol/server/relations';
import { formatCount } from '../../util/wording';
import type { Located, LogDocument } from '../document/logDocument';
import { singleLine } from '../labels/singleLine';
import { relationFor, relationKeyAt, relationKeysOf } from '../relations/relations';
import { neighbourIndex, readingOrder } from './readingOrder';

/** The record that a step leads to, and what to tell the user about it. */
export interface StepTarget extends Omit<Stop, 'place'> {
  ref: Ref;
}

/** The relations that can be followed from the record at a position. */
export function relationsAt(document: LogDocument, at: Position): RelationSummary[] {
  const located = recordNear(document, at);
  if (!located) return [];
  return relationKeysOf(document.investigation, located).flatMap((key) => {
    const relation = relationFor(document.investigation, key, located.ref);
    if (!relation) return [];
    const { phrase, detail, refs, capped } = relation;
    return { key, phrase, detail, count: refs.length, capped };
  });
}

/** The next or previous record of the relation `followed`, or else of the relation that the position stands for. */
export function stepToRelated(
  document: LogDocument,
  at: Position,
  direction: 1 | -1,
  followed?: RelationKey,
): StepTarget | undefined {
  const located = recordNear(document, at);
  if (!located) return undefined;
  const { investigation } = document;
  const relation =
    (followed && relationFor(investigation, followed, located.ref)) ??
    relationFor(investigation, relationKeyAt(investigation, located), located.ref);
  if (!relation?.refs.length) return undefined;
  const { capped, phrase, detail, key } = relation;
  const order = readingOrder(investigation);
  const refs = relation.refs.toSorted(order);
  const n = neighbourIndex(refs, located.ref, direction, order);
  const count = formatCount(refs.length);
  const status = `${capped ? `One of ${count}+` : `${formatCount(n + 1)} of ${count}`} ${phrase}`;
  return { ref: refs[n], status, detail, relation: key };
}

/** The best record of the next or previous incident. */
export function stepToIncident(document: LogDocument, at: Position, direction: 1 | -1): StepTarget | undefined {
  const located = recordNear(document, at);
  if (!located) return undefined;
  const order = readingOrder(document.investigation);
  // Incidents that share their best record count as one stop, which takes the title of the worst of them.
  const stops = document.investigation.incidents
    .toSorted((a, b) => order(a.best, b.best))
    .filter(({ best }, n, all) => n === 0 || inFileOrder(all[n - 1].best, best) !== 0);
  if (stops.length === 0) return undefined;
  const refs = stops.map(({ best }) => best);
  const n = neighbourIndex(refs, located.ref, direction, order);
  const status = `Incident ${formatCount(n + 1)} of ${formatCount(stops.length)}`;
  return { ref: refs[n], status, detail: singleLine(stops[n].title) };
}

/** The record at a position. On a blank line, the record before that line. */
function recordNear(document: LogDocument, at: Position): Located | undefined {
  if (document.rowCount === 0) return undefined;
  return document.locate(at) ?? { ...document.show(Math.max(0, document.firstRowFrom(at) - 1)), offset: 0 };
}
