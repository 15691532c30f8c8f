import { burstsBy } from '../../util/intervals';
import { plural } from '../../util/wording';
import { incidentFrom } from '../draft';
import type { Evidence } from '../evidence';
import type { Incident } from '../incident';

/** A denial is the webhook doing its job, so it is no outage. */
export function webhookDenied(evidence: Evidence): Incident[] {
  return burstsBy(evidence.events('webhook-denied'), (event) => event.match.values.webhook).map((events) => {
    const own = events.filter((event) => event.match.entry?.id === 'webhook-rejected');
    const denials = own.length > 0 ? own : events;
    const { webhook } = denials[0].match.values;
    return incidentFrom({
      kind: 'webhook-denied',
      severity: 'info',
      title: `Webhook ${webhook} denied ${plural(denials.length, 'request')}`,
      count: denials.length,
      weight: denials.length / 10,
      webhook,
      best: denials[0],
      events,
    });
  });
}
