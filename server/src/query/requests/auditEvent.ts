import type { Ref, Request } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { jsonFields } from '../../log/fields';
import { parseDuration } from '../../log/time';

const LATENCY_PREFIX = 'apiserver.latency.k8s.io/';

export interface AuditEvent {
  event: Request;
  /** The apiserver's own timings of the request's parts, longest first. Parts under 1 ms are left out. */
  latencies: { part: string; duration: number }[];
}

/** The audit event of the request that a record belongs to, if any of the logs has that event. */
export function auditEventOf(investigation: Investigation, ref: Ref): AuditEvent | undefined {
  const request = investigation.requestOf(ref);
  const event = request && [request, ...(request.others ?? [])].find(({ operation }) => operation.role === 'audit');
  if (!event) return undefined;
  const latencies = jsonFields(investigation.record(event).field('annotations') ?? '')
    .filter(({ key }) => key.startsWith(LATENCY_PREFIX))
    .map(({ key, value }) => ({ part: key.slice(LATENCY_PREFIX.length), duration: parseDuration(value) }))
    .filter(({ duration }) => duration >= 1)
    .sort((a, b) => b.duration - a.duration);
  return { event, latencies };
}
