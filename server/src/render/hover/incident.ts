import { inFileOrder, type Incident, type Ref } from '../../diagnose/incident';
import type { Severity } from '../../protocol/common';
import { causeSentence } from '../../query/explain/sentences';
import { firstIndex } from '../../util/search';
import { formatClock, formatCount } from '../../util/wording';
import { facts, paragraph, strong, type Block } from '../markup';

const SEVERITY_NAMES: Record<Severity, string> = { error: 'Error', warning: 'Warning', info: 'Info' };

/** The incident that a record is a member of, and the record's place in it. */
export function describeIncident(incident: Incident, ref: Ref): Block[] {
  const { members, severity, confidence, title } = incident;
  const place = firstIndex(members.length, (n) => inFileOrder(members[n], ref) >= 0) + 1;
  const [start, end] = [formatClock(incident.start), formatClock(incident.end)];
  const more = [causeSentence(incident), ...incident.findings.map((finding) => finding.text)].filter(Boolean);
  return [
    paragraph(strong('Incident:'), ` ${title}`),
    ...facts(
      [SEVERITY_NAMES[severity]],
      confidence === 'likely' ? ['likely, not certain'] : [],
      start ? [start === end ? start : `${start} to ${end}`] : [],
      members.length > 1 ? [`record ${formatCount(place)} of ${formatCount(members.length)}`] : [],
    ),
    ...(more.length > 0 ? [paragraph(more.join(' '))] : []),
  ];
}
