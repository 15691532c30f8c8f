import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { jsonFields } from '../../log/fields';
import { parseDuration } from '../../log/time';
import { placeOf } from '../../query/labels/recordItem';
import { formatDuration, truncate } from '../../util/wording';
import { code, facts, paragraph, strong, type Block } from '../markup';

const LATENCY = 'apiserver.latency.k8s.io/';
const MOST_PARTS = 6;

/** What the audit event of a record's request adds: who asked, the answer, and the apiserver's own timings. */
export function describeAudit(investigation: Investigation, ref: Ref): Block[] {
  const request = investigation.requestOf(ref);
  const event = request && [request, ...(request.others ?? [])].find(({ operation }) => operation.role === 'audit');
  if (!event) return [];
  const latencies = jsonFields(investigation.record(event).field('annotations') ?? '')
    .filter(({ key }) => key.startsWith(LATENCY))
    .map(({ key, value }) => ({ part: truncate(key.slice(LATENCY.length), 40), time: parseDuration(value) }))
    .filter(({ time }) => time >= 1)
    .sort((a, b) => b.time - a.time)
    .slice(0, MOST_PARTS)
    .map(({ part, time }) => `${part} ${formatDuration(time)}`);
  const { caller, status } = event;
  return [
    ...facts(
      [strong('Audit event:'), ` ${placeOf(investigation, event)}`],
      caller.user ? ['user ', code(truncate(caller.user, 120))] : [],
      status ? [`response ${status}`] : [],
    ),
    ...(latencies.length > 0 ? [paragraph(`Latency: ${latencies.join(', ')}`)] : []),
  ];
}
