// The parts of a record to highlight or jump to for a relation.
import type { Range } from '../../protocol/common';
import type { RelationKey } from '../../protocol/server/relations';
import { headlineRange } from '../document/headline';
import type { Located, ShownRecord } from '../document/logDocument';
import { occurrencesOf } from './values';

const TRACE_TAG = /Trace\[\d+\]/g;

/** Each occurrence of the relation's value in the record. Empty for a relation by incident or by message shape. */
export function valueRanges(key: RelationKey, { record, map }: ShownRecord): Range[] {
  if (!('value' in key)) return [];
  return occurrencesOf(key.kind, key.value, record.text).flatMap(({ start, end }) => map.ranges(start, end));
}

/** The one place in a record that a list or a jump points to. */
export function targetRange(key: RelationKey, shown: ShownRecord): Range {
  return valueRanges(key, shown)[0] ?? headlineRange(shown);
}

/**
 * The record's source location (`file.go:42`), or else its first word. This marks a record without highlighting its
 * whole line.
 */
export function siteRanges({ record: { text, head }, map }: ShownRecord): Range[] {
  const start = head.site ? text.indexOf(head.site) : -1;
  return start < 0 ? map.ranges(0, Math.max(0, text.search(/\s|$/))) : map.ranges(start, start + head.site.length);
}

export function isOnTraceId({ record, offset }: Located): boolean {
  if (!record.isTrace) return false;
  return [...record.text.matchAll(TRACE_TAG)].some((tag) => tag.index <= offset && offset <= tag.index + tag[0].length);
}

/** The trace id on each line of one trace. Ids are random, so another trace with the same id is unrelated. */
export function traceIdRanges({ record, map }: ShownRecord): Range[] {
  return [...record.text.matchAll(TRACE_TAG)].flatMap((tag) => map.ranges(tag.index, tag.index + tag[0].length));
}
