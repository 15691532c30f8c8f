import { KINDS } from '../../catalogue/kinds';
import type { Culprit } from '../../trace/culprit';
import { agreedValue, groupBy, maxBy } from '../../util/collections';
import { bursts } from '../../util/intervals';
import { plural } from '../../util/wording';
import { draftOf, type Draft } from '../draft';
import { authWebhooksIn, type AuthWebhooks } from '../evidence/authWebhooks';
import { factOf } from '../evidence/requests';
import type { Request } from '../incident';
import { secondsWaited, upTo, whoAsked } from '../phrases';
import type { Rule } from './rule';

const WHERE: Partial<Record<Culprit, string>> = {
  response: 'sending the response',
  upload: 'receiving the body',
  cache: 'the watch cache',
  encryption: 'encryption',
  apiserver: "the apiserver's own work",
  webhook: 'admission webhooks; the log does not say which',
  authentication: 'authentication',
  authorization: 'authorization',
};

const WHY = {
  unknown: 'No culprit is named, because no one step took half of the time in most of these requests.',
  measured: "This step, and no other: the requests' own records put at least half of their time in it.",
  response: 'The response, and not etcd: the data had been read, and nothing shows that there was much of it.',
  encoding: 'Encoding, and not a slow reader: the audit event has both times, and writing took little of it.',
  writing: 'A slow reader or link, and not encoding: the audit event has both times, and writing took most of it.',
};

/** The slow requests that no rule claims. */
export const slowRequest: Rule = {
  kinds: ['slow-request', 'slow-response'],
  phase: 'symptoms',
  detect: (evidence) => ({
    claims: [],
    incidents(owned) {
      const webhookOf = authWebhooksIn(evidence);
      return [...groupBy(evidence.slowRequests.filter(owned), keyOf).values()]
        .flatMap((requests) => bursts(requests, KINDS[kindOf(requests[0])].burstGapMs))
        .map((requests) =>
          requests[0].operation.role === 'client' ? ownWorkIncident(requests) : incidentOf(requests, webhookOf),
        );
    },
  }),
};

function keyOf({ operation, culprit }: Request): string | undefined {
  return operation.role === 'client' ? operation.name : WHERE[culprit];
}

function kindOf({ culprit }: Request): 'slow-request' | 'slow-response' {
  return culprit === 'response' ? 'slow-response' : 'slow-request';
}

function basicsOf(requests: Request[]): Pick<Draft, 'kind' | 'count' | 'weight' | 'requests'> & { best: Request } {
  const best = maxBy(requests, (request) => request.duration);
  return {
    kind: kindOf(best),
    count: requests.length,
    // Slowness without a culprit gives nothing to act on, so it ranks lower.
    weight: secondsWaited(requests) / (best.culprit === 'unknown' ? 4 : 1),
    best,
    requests,
  };
}

/** Traces of a program's own work, and not of requests to it. */
function ownWorkIncident(requests: Request[]): Draft {
  const basics = basicsOf(requests);
  const { operation, duration } = basics.best;
  return draftOf({
    ...basics,
    severity: operation.name.startsWith('Reflector') ? 'warning' : 'info',
    title: `${plural(requests.length, `"${operation.name}" operation`)} took ${upTo(duration, requests.length)}`,
  });
}

function incidentOf(requests: Request[], webhookOf: AuthWebhooks): Draft {
  const basics = basicsOf(requests);
  const { culprit, duration, program } = basics.best;
  const part = agreedValue(requests.map((request) => factOf(request, 'mainPart')));
  const step = culprit === 'authentication' || culprit === 'authorization' ? culprit : undefined;
  const webhook = step && webhookOf(step, program);
  const place = webhook?.address ? `at ${webhook.address}` : webhook?.file && `in ${webhook.file}`;
  const where = part === 'encoding' ? 'encoding the response' : WHERE[culprit];
  const reason = part === 'encoding' || part === 'writing' ? part : culprit === 'response' ? culprit : 'measured';
  return draftOf({
    ...basics,
    severity: 'warning',
    title: `${whoAsked(requests)} took ${upTo(duration, requests.length)}${where ? `, mostly in ${where}` : '; the log does not say why'}${place ? `, likely at the webhook ${place}` : ''}`,
    why: WHY[where ? reason : 'unknown'],
    cause: step,
    values: { webhookFile: webhook?.file },
  });
}
