import { KINDS } from '../../catalogue/kinds';
import type { Subject } from '../../catalogue/subject';
import { groupOfUrl, isHealthCheck, objectOfUrl } from '../../observe/caller';
import { agreedValue, groupBy } from '../../util/collections';
import { bursts, IntervalIndex, spanOf, type Interval } from '../../util/intervals';
import { formatDuration } from '../../util/wording';
import { draftOf, type Draft } from '../draft';
import type { Evidence } from '../evidence/evidence';
import { factOf } from '../evidence/requests';
import type { Request } from '../incident';
import { whoAsked } from '../phrases';
import { failureCauses } from './failureCauses';
import type { Rule } from './rule';

/** Every apiserver fails a request now and then. It takes this many in a burst to be an incident. */
const SEVERAL = 3;
/** From this many the incident is an error. */
const MANY = 10;
/** How long an apiserver may answer 503 after it starts, or is told to stop. */
const SETTLING_MS = 60_000;

/** Bursts of 5xx answers. Those that another incident accounts for are its consequence. */
export const requestFailed: Rule = {
  kinds: ['request-failed'],
  phase: 'remaining',
  detect: (evidence, earlier) => ({ claims: [], incidents: () => incidentsOf(evidence, earlier) }),
};

function incidentsOf(evidence: Evidence, earlier: readonly Draft[]): Draft[] {
  const failed = evidence.requests.filter(isFailure);
  if (failed.length < SEVERAL) return [];
  const counted = new Set(earlier.filter(countsFailures).flatMap(({ requests }) => requests));
  const settling = settlingTimes(evidence);
  const byCause = groupBy(
    failed.filter((request) => !counted.has(request)),
    failureCauses(earlier),
  );
  return [...byCause]
    .filter(([cause]) => cause?.kind !== 'request-timeout')
    .flatMap(([cause, requests]) =>
      bursts(requests, KINDS['request-failed'].burstGapMs)
        .map((burst) => withoutStartOrStop(burst, settling))
        .filter((burst) => burst.length >= SEVERAL)
        .map((burst) => incidentOf(burst, cause)),
    );
}

function isFailure(request: Request): boolean {
  if (!(request.status >= 500)) return false;
  const { object } = request.caller;
  const reason = factOf(request, 'answer')?.reason;
  // Through a proxy, the status is that of the pod or node.
  const isProxied = objectOfUrl(object)?.subresource === 'proxy';
  return !isHealthCheck(object) && !isProxied && reason !== 'known-error' && reason !== 'client-left';
}

/** Whether an incident says already that its requests failed. */
function countsFailures({ kind, failurePolicy }: Draft): boolean {
  return kind === 'request-timeout' || kind === 'etcd-error' || failurePolicy === 'Fail';
}

/** The times just after an apiserver started or began to stop. */
function settlingTimes({ run, logs, components, events }: Evidence): IntervalIndex<Interval> {
  const apiservers = new Set(
    run.filter(
      (source) =>
        logs[source].timings.operations.some(({ role }) => role === 'httplog') ||
        components[source].includes('kube-apiserver'),
    ),
  );
  return new IntervalIndex(
    [...events('process-start'), ...events('process-serving'), ...events('process-stop')]
      .filter(
        ({ source, match }) =>
          apiservers.has(source) && (match.entry?.component ?? 'kube-apiserver') === 'kube-apiserver',
      )
      .map(({ start }) => ({ start, end: start + SETTLING_MS })),
  );
}

/** Drops the 503s of a start or a shutdown. If they go on for longer, they are a fault from the first one. */
function withoutStartOrStop(burst: Request[], settling: IntervalIndex<Interval>): Request[] {
  const unavailable = burst.filter(({ status }) => status === 503);
  if (unavailable.every(({ end }) => settling.touching(end, end).length > 0))
    return burst.filter(({ status }) => status !== 503);
  const saysSo = (request: Request): boolean => factOf(request, 'answer')?.reason === 'start-or-stop';
  const { start, end } = spanOf(unavailable.filter(saysSo));
  return end - start > SETTLING_MS ? burst : burst.filter((request) => !saysSo(request));
}

function incidentOf(requests: Request[], cause: Draft | undefined): Draft {
  const subject = subjectOf(requests);
  return draftOf({
    kind: 'request-failed',
    // A consequence is no worse than its cause, which then leads.
    severity: requests.length >= MANY && (cause?.severity ?? 'error') === 'error' ? 'error' : 'warning',
    title: titleOf(requests, subject),
    count: requests.length,
    // Clients retry at once, so the number of answers counts for little.
    weight: 5 * Math.log2(1 + requests.length),
    subject,
    follows: cause?.events[0],
    best: requests.find((request) => factOf(request, 'answer')?.message) ?? requests[0],
    requests,
  });
}

/** `pods`, `deployments.apps`, or only the group where the resources differ. */
function subjectOf(requests: Request[]): Subject | undefined {
  const group = agreedValue(requests.map(({ caller }) => groupOfUrl(caller.object)));
  if (group === undefined) return undefined;
  const resource = agreedValue(requests.map(({ caller }) => objectOfUrl(caller.object)?.resource));
  const name = [resource, group].filter(Boolean).join('.');
  return name ? { type: 'api', name } : undefined;
}

/** `LIST pods: 30 requests from kubectl failed with 500 or 503 in 29.0 s`, and their message if they have the same. */
function titleOf(requests: Request[], subject: Subject | undefined): string {
  const target = subject?.name ?? agreedValue(requests.map(({ caller }) => caller.object));
  const verb = agreedValue(requests.map(({ caller }) => caller.verb));
  const subresource = agreedValue(requests.map(({ caller }) => objectOfUrl(caller.object)?.subresource));
  const asked = target ? `${verb ? `${verb} ` : ''}${target}${subresource ? `/${subresource}` : ''}: ` : '';
  const statuses = [...new Set(requests.map(({ status }) => status))].sort((a, b) => a - b).join(' or ');
  const { start, end } = spanOf(requests);
  const lasted = end - start >= 1000 ? ` in ${formatDuration(end - start)}` : '';
  const message = agreedValue(requests.map((request) => factOf(request, 'answer')?.message));
  return `${asked}${whoAsked(requests)} failed with ${statuses}${lasted}${message ? ` (${message})` : ''}`;
}
