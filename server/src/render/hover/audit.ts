import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { placeOf } from '../../query/labels/location';
import { auditEventOf } from '../../query/requests/auditEvent';
import { hasMisleadingTimes, STALL_LABEL } from '../../query/requests/timeSpent';
import { formatDuration, truncate } from '../../util/wording';
import { code, facts, paragraph, strong, type Block } from '../markup';

const MAX_PARTS = 6;

/** Describes the audit event of a record's request: the user, the response code and the apiserver's own timings. */
export function describeAudit(investigation: Investigation, ref: Ref): Block[] {
  const audit = auditEventOf(investigation, ref);
  if (!audit) return [];
  const { event } = audit;
  const latencies = audit.latencies
    .slice(0, MAX_PARTS)
    .map(({ part, duration }) => `${truncate(part, 40)} ${formatDuration(duration)}`);
  const latency = hasMisleadingTimes(investigation, ref)
    ? `not shown, as each part's time may be that of the ${STALL_LABEL}.`
    : latencies.join(', ');
  const { caller, status } = event;
  return [
    ...facts(
      [strong('Audit event:'), ` ${placeOf(investigation, event)}`],
      caller.user ? ['user ', code(truncate(caller.user, 120))] : [],
      status ? [`response ${status}`] : [],
    ),
    ...(latencies.length > 0 ? [paragraph(`Latency: ${latency}`)] : []),
  ];
}
