import { burstsBy } from '../../util/intervals';
import { incidentFrom } from '../draft';
import type { Evidence } from '../evidence';
import type { Incident } from '../incident';
import { howOften } from '../phrases';

/** One incident per process and burst: the failed renewals, and the loss that they ended in. */
export function leaderElection(evidence: Evidence): Incident[] {
  return burstsBy(evidence.events('leader-election'), (event) => event.writer).map((events) => {
    const lost = events.find((event) => event.match.entry?.cause === 'lost');
    const attempts = events.filter((event) => event.match.entry?.cause !== 'lost');
    const values = [lost, ...events].find((event) => event?.match.values.lease)?.match.values;
    const lease = values ? `ease ${[values.namespace, values.lease].filter(Boolean).join('/')}` : '';
    return incidentFrom({
      kind: 'leader-election',
      severity: lost ? 'error' : 'warning',
      title: lost
        ? `Leadership was lost${lease && `: l${lease} could not be renewed in time`}`
        : `${lease ? `L${lease}` : 'A lease'} could not be read or renewed${howOften(events)}`,
      count: Math.max(1, attempts.length),
      weight: lost ? 60 : events.length,
      cause: lost ? 'lost' : 'renew',
      best: lost ?? events[0],
      events,
    });
  });
}
