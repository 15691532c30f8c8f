import { maxBy, sumBy } from '../../util/collections';
import { burstsBy, type Interval } from '../../util/intervals';
import { incidentFrom } from '../draft';
import type { Evidence } from '../evidence';
import type { Incident, Request } from '../incident';
import { upTo, whoAsked } from '../phrases';

interface SlowCall extends Interval {
  webhook: string;
  duration: number;
  completed: boolean;
  request: Request;
}

/** One incident per webhook and burst, of the calls that were slow themselves or made their request slow. */
export function webhookSlow(evidence: Evidence): Incident[] {
  const slow: SlowCall[] = [];
  for (const request of evidence.callers) {
    if (!request.calls || request.duration < evidence.slowThresholdMs) continue;
    for (const call of request.calls) {
      const isCulprit = request.culprit === 'webhook' && request.webhook === call.webhook;
      const isSlow = call.completed && call.duration >= evidence.slowThresholdMs;
      if (!call.webhook || evidence.failedCalls.has(call) || !(isCulprit || isSlow)) continue;
      slow.push({ ...call, start: request.start, end: request.end, request });
      if (isCulprit || request.culprit === 'unknown') evidence.unexplained.delete(request);
    }
  }
  return burstsBy(slow, (call) => call.webhook).map((calls) => {
    const worst = maxBy(calls, (call) => call.duration);
    const requests = [...new Set(calls.map((call) => call.request))];
    return incidentFrom({
      kind: 'webhook-slow',
      severity: 'warning',
      title: `Webhook ${worst.webhook} took ${upTo(worst.duration, calls.length)}: ${whoAsked(requests)} waited`,
      count: calls.length,
      weight: sumBy(calls, (call) => call.duration) / 1000,
      confidence: calls.some((call) => call.completed) ? 'certain' : 'likely',
      webhook: worst.webhook,
      best: worst.request,
      requests,
    });
  });
}
