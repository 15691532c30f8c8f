import { shapeOf } from '../../catalogue/shape';
import { sameRef, type Incident, type Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { spanOf } from '../../util/intervals';
import { formatClock, formatCount } from '../../util/wording';
import { bestEvidence } from '../incidents/bestEvidence';

const MAX_MEMBERS = 12;
const MAX_OTHERS = 5;
/**
 * Comparing message shapes means reading each record from the same source location, and a huge log has too many to read
 * them all.
 */
const MAX_COMPARED = 3000;
const SAME_TIME_MS = 30_000;

export interface EvidenceGroup {
  heading: string;
  refs: Ref[];
  /** How many further records belong to the group but are not listed. */
  more: number;
}

function group(heading: string, refs: Ref[], total: number = refs.length): EvidenceGroup[] {
  return refs.length > 0 ? [{ heading, refs, more: total - refs.length }] : [];
}

function incidentGroup(heading: string, incidents: Incident[]): EvidenceGroup[] {
  return group(
    heading,
    incidents.slice(0, MAX_OTHERS).map((incident) => incident.best),
    incidents.length,
  );
}

export function incidentEvidence({ incidents }: Investigation, incident: Incident): EvidenceGroup[] {
  const { members, findings, causedBy } = incident;
  const outside = findings.flatMap(({ ref }) => (ref && !members.some((member) => sameRef(member, ref)) ? [ref] : []));
  return [
    ...group(members.length === 1 ? 'The record' : 'Its records', bestEvidence(incident, MAX_MEMBERS), members.length),
    ...group('Related', outside),
    ...incidentGroup('Its likely cause', causedBy ? [causedBy] : []),
    ...incidentGroup(
      'What it likely led to',
      incidents.filter((other) => other.causedBy === incident),
    ),
  ];
}

/** Other incidents that were under way around the record's time. If there are none, the records next to it. */
export function sameTimeEvidence(investigation: Investigation, ref: Ref): EvidenceGroup[] {
  const time = investigation.time(ref);
  const own = investigation.incidentsOf(ref);
  const near = investigation
    .incidentsInRunOf(ref)
    .filter((other) => other.start - SAME_TIME_MS <= time && time <= other.end + SAME_TIME_MS && !own.includes(other));
  if (near.length > 0) return incidentGroup('Other incidents within 30 s', near);
  const neighbours = [-2, -1, 1, 2].map((step) => ({ source: ref.source, record: ref.record + step }));
  return group(
    'Logged around it',
    neighbours.filter(({ source, record }) => record >= 0 && record < investigation.logs[source].count),
  );
}

/** How often and when the log has this record's message, as a sentence and as evidence. */
export function occurrences(investigation: Investigation, ref: Ref): { sentence: string; evidence: EvidenceGroup[] } {
  const log = investigation.logs[ref.source];
  const site = log.index.site.get(ref.record);
  const shape = shapeOf(log.record(ref.record));
  const found: Ref[] = [];
  let compared = 0;
  for (let record = 0; record < log.count && compared < MAX_COMPARED; record++) {
    if (log.index.site.get(record) !== site || log.entry(record) !== log.entry(ref.record)) continue;
    compared++;
    if (shapeOf(log.record(record)) === shape) found.push({ source: ref.source, record });
  }
  const isPartial = compared === MAX_COMPARED;
  if (found.length <= 1) return { sentence: isPartial ? '' : 'This log has the message only once.', evidence: [] };
  const times = found.map((other) => investigation.time(other));
  const { start, end } = spanOf(times.map((time) => ({ start: time, end: time })));
  const [first, last] = [formatClock(start), formatClock(end)];
  const when = !first ? '' : isPartial ? `, first at ${first}` : `, from ${first} to ${last}`;
  return {
    sentence: `This log has the message ${isPartial ? 'at least ' : ''}${formatCount(found.length)} times${when}.`,
    evidence: group('The same message', found.slice(0, MAX_OTHERS), found.length),
  };
}
