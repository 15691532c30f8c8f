import type { Culprit } from '../../trace/work';
import { maxBy } from '../../util/collections';
import { burstsBy } from '../../util/intervals';
import { plural } from '../../util/wording';
import { incidentFrom } from '../draft';
import type { Evidence } from '../evidence';
import type { Incident, Request } from '../incident';
import { secondsWaited, upTo, whoAsked } from '../phrases';

const WHERE: Partial<Record<Culprit, string>> = {
  response: ', mostly in sending the response',
  upload: ', mostly in receiving the body',
  cache: ', mostly in the watch cache',
  encryption: ', mostly in encryption',
  apiserver: ", mostly in the apiserver's own work",
  webhook: ', mostly in admission webhooks; the log does not say which',
};

/** Whatever is slow and no other rule has explained. */
export function slowRequest(evidence: Evidence): Incident[] {
  const keyOf = ({ operation, culprit }: Request): string => (operation.role === 'client' ? operation.name : culprit);
  return burstsBy([...evidence.unexplained], keyOf).map((requests) => {
    const worst = maxBy(requests, (request) => request.duration);
    const { culprit, operation } = worst;
    const took = `took ${upTo(worst.duration, requests.length)}`;
    const isOwnWork = operation.role === 'client';
    return incidentFrom({
      kind: culprit === 'response' ? 'slow-response' : 'slow-request',
      severity: isOwnWork && !operation.name.startsWith('Reflector') ? 'info' : 'warning',
      title: isOwnWork
        ? `${plural(requests.length, `"${operation.name}" operation`)} ${took}`
        : `${whoAsked(requests)} ${took}${WHERE[culprit] ?? '; the log does not say why'}`,
      count: requests.length,
      // What cannot be acted on should not crowd out what can.
      weight: secondsWaited(requests) / (culprit === 'unknown' ? 4 : 1),
      best: worst,
      requests,
    });
  });
}
