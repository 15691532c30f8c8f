import type { IncidentKind } from '../catalogue/entry';
import { maxBy } from '../util/collections';
import { IntervalIndex, overlap } from '../util/intervals';
import { sameRef, type Incident } from './incident';

/** For each kind that can be a consequence, how long after its cause has ended it may still begin. */
const LAG_MS = new Map<IncidentKind, number>([
  ['request-timeout', 250],
  // A leader notices when its own request times out, and gives up at the renew deadline.
  ['leader-election', 5000],
  ['other-error', 250],
  ['etcd-slow', 0],
  ['etcd-error', 250],
]);
const FAULTS = new Set<IncidentKind>(['etcd-slow', 'etcd-error', 'webhook-slow', 'webhook-failed']);
/** How long a restarted process may take to answer again. */
const RESTART_MS = 10_000;
const SHORT_LIVED_MS = 120_000;

/** Marks timeouts, lost leases and passing errors as likely consequences of the fault that they fall in. */
export function linkCauses(incidents: Incident[]): void {
  const possible = incidents.filter(canBeCause);
  const faults = new IntervalIndex(possible);
  const outages = new IntervalIndex(possible.filter(isOutage));
  for (const effect of incidents) {
    const lag = LAG_MS.get(effect.kind);
    if (lag === undefined || effect.causedBy) continue;
    const near = (effect.kind === 'etcd-slow' ? outages : faults).touching(effect.start - RESTART_MS, effect.end);
    if (near.length === 0) continue;
    const candidates = near.filter(
      (cause) =>
        effect.start <= cause.end + (cause.kind === 'restart' ? RESTART_MS : lag) &&
        rootCauseOf(cause) !== effect &&
        explains(cause, effect),
    );
    if (candidates.length === 0) continue;
    // An effect that quotes its cause settles the matter. Otherwise the fault that it overlaps most is the likeliest.
    const quoted = candidates.find((cause) => cause.kind !== 'etcd-slow' && quotes(effect, cause));
    effect.causedBy = quoted ?? maxBy(candidates, (cause) => overlap(cause, effect) + (isOutage(cause) ? 1e9 : 0));
    if (effect.kind === 'request-timeout' && effect.severity === 'info') effect.severity = 'warning';
    // A stall that made requests fail did more than slow them.
    if (effect.severity === 'error' && effect.causedBy.kind === 'etcd-slow') effect.causedBy.severity = 'error';
  }
  for (const effect of incidents) if (effect.causedBy) rootCauseOf(effect).weight += effect.weight;
}

export function rootCauseOf(incident: Incident): Incident {
  return incident.causedBy ? rootCauseOf(incident.causedBy) : incident;
}

function canBeCause({ kind, severity }: Incident): boolean {
  return kind === 'restart' || (severity !== 'info' && FAULTS.has(kind));
}

function quotes(effect: Incident, cause: Incident): boolean {
  return effect.members.slice(0, 50).some((member) => cause.members.some((other) => sameRef(member, other)));
}

/** An etcd that is down makes requests wait; one that only stalls makes them time out. */
function isOutage({ kind, cause }: Incident): boolean {
  return kind === 'etcd-error' && (cause === 'unreachable' || cause === 'no-leader' || cause === 'leader-changed');
}

function explains(cause: Incident, effect: Incident): boolean {
  if (effect.kind === 'etcd-slow') return cause.start - effect.start < RESTART_MS;
  if (effect.kind === 'etcd-error')
    return effect.cause === 'timeout' && (isOutage(cause) || cause.kind === 'etcd-slow');
  // A restart fails the requests of others. What the new process logs is its own affair.
  if (cause.kind === 'restart' && cause.best.source === effect.best.source) return false;
  if (effect.kind === 'other-error') {
    const fallsWithin =
      effect.start >= cause.start && effect.end - cause.end < RESTART_MS && effect.end - effect.start < SHORT_LIVED_MS;
    return fallsWithin && effect.entry !== undefined && (cause.kind === 'etcd-error' || cause.kind === 'restart');
  }
  if (!cause.kind.startsWith('webhook-')) return cause.kind !== 'etcd-slow' || cause.end - cause.start >= 1000;
  // A webhook harms only the requests that it is called for, and makes them time out only if it takes time.
  if (effect.kind === 'request-timeout')
    return cause.kind === 'webhook-slow' || cause.cause === 'timeout' || cause.cause === 'canceled';
  return quotes(effect, cause) || cause.requests.some((request) => request.caller.resource === 'leases');
}
