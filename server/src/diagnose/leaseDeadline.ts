import { maxBy } from '../util/collections';
import { formatDuration } from '../util/wording';
import type { Finding, Request } from './incident';

/** A leader that cannot renew its lease for this long, by default, gives up. */
const RENEW_DEADLINE_MS = 10_000;

/** Node heartbeats and the apiserver's identity are leases too, but elect nobody. */
function isElection({ caller: { resource, object } }: Request): boolean {
  return resource === 'leases' && !object.includes('/kube-node-lease/') && !/\/(?:kube-)?apiserver-/.test(object);
}

function isNearDeadline(request: Request): boolean {
  return request.duration >= RENEW_DEADLINE_MS * 0.3 && isElection(request);
}

/** Points out the leader-election request that used most of the renew deadline, if one used much of it. */
export function leaseNearDeadline(requests: Request[]): Finding | undefined {
  if (!requests.some(isNearDeadline)) return undefined;
  const worst = maxBy(requests.filter(isNearDeadline), (request) => request.duration);
  const share =
    worst.duration >= RENEW_DEADLINE_MS ? 'more than' : `${Math.round((100 * worst.duration) / RENEW_DEADLINE_MS)}% of`;
  const text = `A leader-election request from ${worst.caller.client || 'a client'} waited ${formatDuration(worst.duration)}, ${share} the default 10 s renew deadline after which a leader steps down.`;
  return { code: 'lease-near-deadline', text, ref: worst };
}
