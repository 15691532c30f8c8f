import type { Culprit } from '../../trace/culprit';
import { groupBy, maxBy } from '../../util/collections';
import { bursts } from '../../util/intervals';
import { plural } from '../../util/wording';
import type { Rule } from './rule';
import { KINDS } from '../../catalogue/kinds';
import { draftOf, type Draft } from '../draft';
import type { Request } from '../incident';
import { secondsWaited, upTo, whoAsked } from '../phrases';

const WHERE: Partial<Record<Culprit, string>> = {
  response: ', mostly in sending the response',
  upload: ', mostly in receiving the body',
  cache: ', mostly in the watch cache',
  encryption: ', mostly in encryption',
  apiserver: ", mostly in the apiserver's own work",
  webhook: ', mostly in admission webhooks; the log does not say which',
  authentication: ', mostly in authentication',
  authorization: ', mostly in authorization',
};

/** The slow requests that no rule claims. */
export const slowRequest: Rule = {
  kinds: ['slow-request', 'slow-response'],
  phase: 'symptoms',
  detect: ({ slowRequests }) => ({
    claims: [],
    incidents: (owned) =>
      [...groupBy(slowRequests.filter(owned), keyOf).values()]
        .flatMap((requests) => bursts(requests, KINDS[kindOf(requests[0])].burstGapMs))
        .map(incidentOf),
  }),
};

function keyOf({ operation, culprit }: Request): string {
  return operation.role === 'client' ? operation.name : culprit;
}

function kindOf({ culprit }: Request): 'slow-request' | 'slow-response' {
  return culprit === 'response' ? 'slow-response' : 'slow-request';
}

function incidentOf(requests: Request[]): Draft {
  const worst = maxBy(requests, (request) => request.duration);
  const { culprit, operation } = worst;
  const took = `took ${upTo(worst.duration, requests.length)}`;
  const isOwnWork = operation.role === 'client';
  return draftOf({
    kind: kindOf(worst),
    severity: isOwnWork && !operation.name.startsWith('Reflector') ? 'info' : 'warning',
    title: isOwnWork
      ? `${plural(requests.length, `"${operation.name}" operation`)} ${took}`
      : `${whoAsked(requests)} ${took}${WHERE[culprit] ?? '; the log does not say why'}`,
    count: requests.length,
    // Slowness without a culprit gives nothing to act on, so it ranks lower.
    weight: secondsWaited(requests) / (culprit === 'unknown' ? 4 : 1),
    best: worst,
    requests,
  });
}
