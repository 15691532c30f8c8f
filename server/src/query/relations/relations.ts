import { shapeOf } from '../../catalogue/shape';
import type { Incident, Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { RelationKey, ValueKind } from '../../protocol/server/relations';
import { anyOf } from '../../util/strings';
import { truncate } from '../../util/wording';
import type { Located } from '../document/logDocument';
import { singleLine } from '../labels/singleLine';
import { search, type SearchResult } from './search';
import { needlesFor, occurrencesOf, valuesIn } from './values';

/** Records of any of an investigation's logs that have something in common. */
export interface Relation extends SearchResult {
  key: RelationKey;
  /** The words that follow the number of records, such as `in this stall`. */
  phrase: string;
  detail: string;
}

/** A record can list any number of objects, and each value costs one search, so only the first few are offered. */
const MAX_VALUES = 8;

const VALUE_WORDS: Record<ValueKind, [lead: string, detail: string]> = {
  audit: ['with audit id', 'The same request'],
  object: ['about', 'The same object, by URL or etcd key'],
  webhook: ['naming', 'The same webhook'],
  client: ['from', 'The same client program'],
  address: ['from', 'The same client address'],
};

/**
 * The relation for a position: the value under it, or else the record's worst incident, or else the record's message
 * shape.
 */
export function relationKeyAt(investigation: Investigation, { ref, record, offset }: Located): RelationKey {
  const found = valuesIn(record.text).find(({ start, end }) => start <= offset && offset <= end);
  if (found) return { kind: found.kind, value: found.value };
  const [incident] = investigation.incidentsOf(ref);
  return incident ? incidentKey(incident) : shapeKey(ref);
}

/** All of a record's relations, starting with the result of `relationKeyAt`. */
export function relationKeysOf(investigation: Investigation, at: Located): RelationKey[] {
  const distinct = (keys: RelationKey[]): RelationKey[] => [
    ...new Map(keys.map((key) => [JSON.stringify(key), key])).values(),
  ];
  const values = distinct(valuesIn(at.record.text).map(({ kind, value }) => ({ kind, value })));
  return distinct([
    relationKeyAt(investigation, at),
    ...investigation.incidentsOf(at.ref).map(incidentKey),
    ...values.slice(0, MAX_VALUES),
    shapeKey(at.ref),
  ]);
}

/**
 * Searches around `origin` for the records of a relation. Undefined if an edit has removed the record or incident that
 * the key names.
 */
export function relationFor(investigation: Investigation, key: RelationKey, origin: Ref): Relation | undefined {
  if ('value' in key) {
    const { kind, value } = key;
    const [lead, detail] = VALUE_WORDS[kind];
    const found = search(investigation, origin, {
      prefilter: { needle: anyOf(needlesFor(kind, value)) },
      matches: ({ text }) => occurrencesOf(kind, value, text).length > 0,
    });
    return { ...found, key, phrase: singleLine(`${lead} ${truncate(value, 70)}`), detail };
  }
  if (!(key.record < investigation.logs[key.source]?.count)) return undefined;
  if (key.kind === 'incident') {
    const incident = investigation.incidentsOf(key).find(({ kind }) => kind === key.incidentKind);
    if (!incident) return undefined;
    const phrase = /\bstalled\b/.test(incident.title) ? 'in this stall' : 'in this incident';
    return { key, refs: incident.members, capped: false, phrase, detail: singleLine(incident.title) };
  }
  const shape = shapeOf(investigation.record(key));
  const found = search(investigation, origin, {
    prefilter: { site: investigation.logs[key.source].site(key.record) },
    matches: (record) => shapeOf(record) === shape,
  });
  return { ...found, key, phrase: 'with this message', detail: singleLine(shape) };
}

function incidentKey({ best: { source, record }, kind }: Incident): RelationKey {
  return { kind: 'incident', source, record, incidentKind: kind };
}

function shapeKey({ source, record }: Ref): RelationKey {
  return { kind: 'shape', source, record };
}
