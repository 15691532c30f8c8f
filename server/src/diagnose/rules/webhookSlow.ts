import { KINDS } from '../../catalogue/kinds';
import { agreedValue, maxBy, sumBy } from '../../util/collections';
import { bursts, burstsBy } from '../../util/intervals';
import { capitalize } from '../../util/wording';
import { draftOf, type Draft } from '../draft';
import { factOf } from '../evidence/requests';
import { explainsRequest, isCulprit, isSlowAnswer, type WebhookWait } from '../evidence/webhookCalls';
import type { Request } from '../incident';
import { secondsWaited, upTo, whoAsked } from '../phrases';
import { Strength, type Rule } from './rule';

const { burstGapMs } = KINDS['webhook-slow'];

/** One incident per webhook and burst, of the calls that were slow themselves or made their request slow. */
export const webhookSlow: Rule = {
  kinds: ['webhook-slow'],
  phase: 'named',
  detect({ webhooks, slowRequests, slowThresholdMs }) {
    const slow = webhooks.waits
      .filter(({ request, call, failure }) => call.webhook && !failure && request.duration >= slowThresholdMs)
      .filter((wait) => isCulprit(wait) || isSlowAnswer(wait.call, slowThresholdMs));
    const timed = slow.map((wait) => ({ start: wait.request.start, end: wait.request.end, wait }));
    // An audit event may give only the time of all webhooks together. A call that the trace shows says more.
    const unnamed = slowRequests.filter(
      ({ culprit, webhook, calls }) =>
        culprit === 'webhook' && !webhook && !calls?.some((call) => call.duration >= slowThresholdMs),
    );
    return {
      claims: [
        { strength: Strength.named, items: [...slow.filter(explainsRequest).map((wait) => wait.request), ...unnamed] },
      ],
      incidents: () => [
        ...burstsBy(timed, ({ wait }) => wait.call.webhook, burstGapMs).map((burst) =>
          incidentOf(burst.map(({ wait }) => wait)),
        ),
        ...bursts(unnamed, burstGapMs).map(unnamedIncident),
      ],
    };
  },
};

function unnamedIncident(requests: Request[]): Draft {
  const best = maxBy(requests, (request) => request.culpritTime);
  const phase = agreedValue(requests.map((request) => factOf(request, 'mainPart') ?? 'admission')) ?? 'admission';
  return draftOf({
    kind: 'webhook-slow',
    severity: 'warning',
    title: `${capitalize(phase)} webhooks took ${upTo(best.culpritTime, requests.length)}: ${whoAsked(requests)} waited; the log does not say for which`,
    why: 'Admission webhooks, and not etcd: the audit events time both, and the mutating and validating phases together took most of the time.',
    count: requests.length,
    weight: secondsWaited(requests),
    best,
    requests,
  });
}

function incidentOf(waits: WebhookWait[]): Draft {
  const { call: worst, request: best } = maxBy(waits, ({ call }) => call.duration);
  const requests = [...new Set(waits.map((wait) => wait.request))];
  return draftOf({
    kind: 'webhook-slow',
    severity: 'warning',
    title: `Webhook ${worst.webhook} took ${upTo(worst.duration, waits.length)}: ${whoAsked(requests)} waited`,
    why: 'This webhook, and not etcd: the time lies within the calls to it, and the log does not show a pause of the apiserver itself.',
    count: waits.length,
    weight: sumBy(waits, ({ call }) => call.duration) / 1000,
    confidence: waits.some(({ call }) => call.completed) ? 'certain' : 'likely',
    subject: { type: 'webhook', name: worst.webhook },
    best,
    requests,
  });
}
