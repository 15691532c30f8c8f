// Which incident accounts for a request's 5xx.
import { KINDS, type IncidentKind } from '../../catalogue/kinds';
import { groupOfUrl } from '../../observe/caller';
import { IntervalIndex } from '../../util/intervals';
import type { Draft } from '../draft';
import type { Request } from '../incident';

/** The apiserver logs a request's error within this of its answer. */
const SAME_REQUEST_MS = 50;
const READS = new Set(['GET', 'LIST', 'WATCH']);

interface Fault {
  /** How long before its first record and after its last it may fail requests. */
  marginMs: number;
  canFail: (request: Request, incident: Draft) => boolean;
}

/** The faults that fail requests for as long as they last. */
const LASTING: Partial<Record<IncidentKind, Fault>> = {
  'etcd-error': {
    marginMs: KINDS['etcd-error'].burstGapMs,
    canFail: (request, { cause }) => isWrite(request) || (cause !== 'no-space' && cause !== 'too-large'),
  },
  'webhook-failed': {
    marginMs: 250,
    // A conversion webhook has no policy, and fails reads too.
    canFail: (request, { failurePolicy, cause }) =>
      request.status !== 503 && (failurePolicy ? failurePolicy === 'Fail' && isWrite(request) : cause !== 'canceled'),
  },
  'apiservice-unavailable': { marginMs: KINDS['apiservice-unavailable'].burstGapMs, canFail: isForAggregatedApi },
  'request-timeout': { marginMs: 250, canFail: ({ status }) => status === 504 },
};

/** The kinds that have a message for each request that they fail. */
const LOGGED_EACH_TIME = new Set<IncidentKind>(['request-timeout', 'auth-failure', 'panic', 'webhook-denied']);

/** Returns a function that finds, among `incidents`, the one that likely made a request fail. */
export function failureCauses(incidents: readonly Draft[]): (request: Request) => Draft | undefined {
  const lasting = new IntervalIndex(
    incidents.flatMap((incident) => {
      const fault = LASTING[incident.kind];
      return fault
        ? { start: incident.start - fault.marginMs, end: incident.end + fault.marginMs, incident, fault }
        : [];
    }),
  );
  const messages = new IntervalIndex(
    incidents
      .filter(({ kind }) => LOGGED_EACH_TIME.has(kind))
      .flatMap((incident) => incident.events.map(({ start, end }) => ({ start, end, incident }))),
  );
  return (request) => {
    const { end, status } = request;
    const during = lasting.touching(end, end).filter(({ fault, incident }) => fault.canFail(request, incident));
    const logged = status === 503 ? [] : messages.touching(end - SAME_REQUEST_MS, end + SAME_REQUEST_MS);
    const found = [...during, ...logged].map(({ incident }) => incident);
    // A timeout counts the request already, and has a cause of its own.
    return found.find(({ kind }) => kind === 'request-timeout') ?? found.at(0);
  };
}

function isWrite({ caller }: Request): boolean {
  return !READS.has(caller.verb);
}

/** An APIService is named after its version and group, such as `v1beta1.metrics.k8s.io`. */
function isForAggregatedApi({ caller, status }: Request, { subject }: Draft): boolean {
  const group = groupOfUrl(caller.object);
  const name = subject?.name;
  return group !== '' && (name ? name.slice(name.indexOf('.') + 1) === group : status === 503);
}
