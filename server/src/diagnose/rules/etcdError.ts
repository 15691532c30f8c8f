import { maxBy } from '../../util/collections';
import { bursts, burstsBy, IntervalIndex, QUIET_MS, spanOf } from '../../util/intervals';
import { incidentFrom } from '../draft';
import type { Evidence, LogEvent } from '../evidence';
import type { Incident } from '../incident';
import { howOften, secondsWaited } from '../phrases';
import { mayHaveWaitedOnStorage } from './etcdSlow';

/** The etcd client blames a deadline on etcd whoever used the time up. */
function isDeadline(event: LogEvent): boolean {
  return event.match.entry?.id === 'etcd-client-deadline';
}

/** Deadlines and failed health checks say only that etcd did not answer. An outage at that time says why. */
function isSymptom(event: LogEvent): boolean {
  return isDeadline(event) || event.match.entry?.cause === 'unhealthy';
}

/** `earlier` are the incidents of the webhook and stall rules. */
export function etcdError(evidence: Evidence, earlier: Incident[]): Incident[] {
  const all = evidence.events('etcd-error');
  if (all.length === 0) return [];
  const webhooks = new IntervalIndex(
    earlier.filter(
      (incident) => incident.kind === 'webhook-slow' || incident.cause === 'timeout' || incident.cause === 'canceled',
    ),
  );
  const stalls = new IntervalIndex(earlier.filter((incident) => incident.kind === 'etcd-slow'));
  const isWebhooksDoing = ({ start }: LogEvent): boolean =>
    webhooks.touching(start - 1000, start + 1000).length > 0 && stalls.touching(start, start).length === 0;
  const unclear = new IntervalIndex([...evidence.unexplained].filter(mayHaveWaitedOnStorage));

  const events = all.filter((event) => !isDeadline(event) || !isWebhooksDoing(event));
  const outages = new IntervalIndex(
    bursts(events.filter((event) => event.match.entry?.cause === 'unreachable')).map(spanOf),
  );
  const causeOf = (event: LogEvent): string | undefined => {
    if (!isSymptom(event)) return event.match.entry?.cause;
    return outages.touching(event.start - QUIET_MS, event.start).length > 0 ? 'unreachable' : 'timeout';
  };
  return burstsBy(events, causeOf).map((burst) => {
    const best = maxBy(burst, (event) => Number(!isSymptom(event)) + Number(!isDeadline(event)));
    const { title = 'etcd failed', cause, harm } = best.match.entry ?? {};
    const { start, end } = spanOf(burst);
    const requests = unclear.touching(start, end).filter((request) => evidence.unexplained.delete(request));
    return incidentFrom({
      kind: 'etcd-error',
      severity: harm === 'real' ? 'error' : 'warning',
      title: title + howOften(burst),
      count: burst.length,
      // Every storage connection complains at once, so the lines say little about the size.
      weight: 20 + 5 * ((end - start) / 1000 || 0) + secondsWaited(requests),
      confidence: isDeadline(best) ? 'likely' : 'certain',
      cause,
      best,
      events: burst,
      requests,
    });
  });
}
