// Causes that several kinds name in their `causedBy`.
import type { PossibleCause } from './kind';

export const ETCD_ERROR: PossibleCause<'etcd-error'> = { kind: 'etcd-error' };

/** etcd was down or had no leader, as opposed to slow or refusing some requests. */
export const ETCD_OUTAGE: PossibleCause<'etcd-error'> = {
  kind: 'etcd-error',
  when: ({ cause }) => cause === 'unreachable' || cause === 'no-leader' || cause === 'leader-changed',
  preferred: true,
};

/** The faults of etcd that can make a request fail. A stall of under a second cannot. */
export const ETCD_FAULTS: PossibleCause<'etcd-slow' | 'etcd-error'>[] = [
  { kind: 'etcd-slow', when: ({ start, end }) => end - start >= 1000 },
  ETCD_ERROR,
  ETCD_OUTAGE,
];

/** A restart fails the requests of other processes. It does not explain errors in the restarted process's own log. */
export const RESTART_ELSEWHERE: PossibleCause<'restart'> = {
  kind: 'restart',
  when: (restart, effect) => restart.best.source !== effect.best.source,
  // The new process may take this long to answer again.
  lagMs: 10_000,
  evenAtInfo: true,
};
