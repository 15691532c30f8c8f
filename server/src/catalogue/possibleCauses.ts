// Causes that several kinds name in their `causedBy`.
import { overlap } from '../util/intervals';
import type { IncidentFacts, PossibleCause } from './kind';

export const ETCD_ERROR: PossibleCause<'etcd-error'> = { kind: 'etcd-error', when: isStillFelt };

/** The calls to a member that has gone fail within seconds. After that the other members serve them. */
function isStillFelt(error: IncidentFacts, effect: IncidentFacts): boolean {
  return error.cause !== 'unreachable' || error.subject?.type !== 'etcd-member' || effect.start - error.start < 15_000;
}

/** etcd was down or had no leader, as opposed to slow or refusing some requests. */
export const ETCD_OUTAGE: PossibleCause<'etcd-error'> = {
  kind: 'etcd-error',
  when: (error, effect) =>
    ['unreachable', 'no-leader', 'leader-changed'].includes(error.cause ?? '') && isStillFelt(error, effect),
  preferred: true,
};

/** The faults of etcd that can make a request fail. A stall of under a second cannot. */
export const ETCD_FAULTS: PossibleCause<'etcd-slow' | 'etcd-error'>[] = [
  { kind: 'etcd-slow', when: ({ start, end }) => end - start >= 1000 },
  ETCD_ERROR,
  ETCD_OUTAGE,
];

export const APISERVER_STALL: PossibleCause<'apiserver-stall'> = { kind: 'apiserver-stall', preferred: true };

/** A restart fails the requests of other processes. It does not explain errors in its own log, or a replica's. */
export const RESTART_ELSEWHERE: PossibleCause<'restart'> = {
  kind: 'restart',
  when: (restart, effect) =>
    restart.best.program.file !== effect.best.program.file &&
    ![restart, effect].every((each) => each.event?.program.name === 'kube-apiserver'),
  // The new process may take this long to answer again.
  lagMs: 10_000,
  evenAtInfo: true,
};

/** Retries back off, so a cause's first and last messages may be this far from its effect's. */
const RETRY_SLACK_MS = 60_000;

/** Whether a cause was there for as long as the effect. One that came later, or ended sooner, does not explain it. */
export function accompanies(cause: IncidentFacts, effect: IncidentFacts): boolean {
  return cause.start <= effect.start + RETRY_SLACK_MS && cause.end >= effect.end - RETRY_SLACK_MS;
}

export function coversMostOf(cause: IncidentFacts, effect: IncidentFacts): boolean {
  return overlap(cause, effect) >= (effect.end - effect.start) / 2 - 250;
}

export function inSameProgram(cause: IncidentFacts, effect: IncidentFacts): boolean {
  return cause.event !== undefined && cause.event.writer === effect.event?.writer;
}

/** Whether an incident is about the static pod or the process of one of these control plane programs. */
export function isAbout({ subject }: IncidentFacts, ...programs: string[]): boolean {
  return programs.some((name) => subject?.name === name || subject?.name.startsWith(`kube-system/${name}-`));
}

/** What keeps a program from using the apiserver, as its own log shows it. */
export const CUT_OFF = (['apiserver-unreachable', 'auth-failure'] as const).map((kind): PossibleCause<typeof kind> => ({
  kind,
  when: (cause, effect) => inSameProgram(cause, effect) && accompanies(cause, effect) && isRefusedByApiserver(cause),
  lagMs: RETRY_SLACK_MS,
  leadMs: 10_000,
}));

/** An auth failure may also be the program's refusal of its own clients, or a cloud's refusal of the program. */
function isRefusedByApiserver({ event, cause }: IncidentFacts): boolean {
  return event?.match.entry?.quotable !== undefined && cause !== 'cloud-forbidden';
}
