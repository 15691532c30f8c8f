import type { Range } from '../../protocol/common';
import { showRef, type Located, type LogDocument } from '../document/logDocument';
import { isOnTraceId, siteRanges, traceIdRanges, valueRanges } from '../relations/ranges';
import { relationFor, relationKeyAt, type Relation } from '../relations/relations';
import { nearest } from '../relations/search';

/** The relation that the text under the cursor stands for, cut down to the records nearest to the cursor. */
export function nearbyRelation({ investigation }: LogDocument, at: Located): Relation | undefined {
  const relation = relationFor(investigation, relationKeyAt(investigation, at), at.ref);
  return relation && { ...relation, ...nearest(relation, at.ref) };
}

/** The ranges of a document that belong with the text under the cursor. */
export function relatedRanges(document: LogDocument, at: Located): Range[] {
  const relation = isOnTraceId(at) ? undefined : nearbyRelation(document, at);
  if (!relation) return traceIdRanges(at);
  return relation.refs.flatMap((ref) => {
    const shown = showRef(document, ref);
    if (!shown) return [];
    return 'value' in relation.key ? valueRanges(relation.key, shown) : siteRanges(shown);
  });
}
