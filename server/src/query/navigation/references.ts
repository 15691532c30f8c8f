import { pathOf } from '../../catalogue/subject';
import { inFileOrder } from '../../diagnose/incident';
import type { Range } from '../../protocol/common';
import { headlineRange } from '../document/headline';
import { showRef, type Located, type LogDocument, type ShownRecord } from '../document/logDocument';
import { historyOf } from '../history/history';
import { mentionAt } from '../history/names';
import { isOnTraceId, siteRanges, targetRange, traceIdRanges, valueRanges } from '../relations/ranges';
import { relationFor, relationKeyAt, type Relation } from '../relations/relations';
import { nearest, type SearchResult } from '../relations/search';

export interface References extends SearchResult, Pick<Relation, 'phrase'> {
  /** The one place in a record that the list points to. */
  rangeIn(shown: ShownRecord): Range;
}

/** For an object's name, its history. For any other text, its relation. Both are cut down to the nearest records. */
export async function referencesAt(
  document: LogDocument,
  at: Located,
  signal?: AbortSignal,
): Promise<References | undefined> {
  const mention = mentionAt(at);
  // A URL or an etcd key also gives the object's type, so its relation is the more exact for all but pods and nodes.
  if (!mention || (!mention.type && 'value' in relationKeyAt(document.investigation, at))) {
    const relation = nearbyRelation(document, at);
    return relation && { ...relation, rangeIn: (shown) => targetRange(relation.key, shown) };
  }
  const { identity, refs } = await historyOf(document.investigation, pathOf(mention), { signal });
  return {
    ...nearest({ refs: refs.sort(inFileOrder), capped: false }, at.ref),
    phrase: `about ${pathOf(mention)}`,
    rangeIn(shown) {
      const place = identity.placeIn(shown.record.text);
      return (place && shown.map.ranges(place.start, place.end).at(0)) ?? headlineRange(shown);
    },
  };
}

/** The relation that the text under the cursor stands for, cut down to the records nearest to the cursor. */
function nearbyRelation({ investigation }: LogDocument, at: Located): Relation | undefined {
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
