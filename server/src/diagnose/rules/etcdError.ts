import { headlineOf } from '../../catalogue/headline';
import { KINDS } from '../../catalogue/kinds';
import { hasTag } from '../../catalogue/message';
import { groupBy, maxBy, withoutRepeats } from '../../util/collections';
import { bursts, IntervalIndex, spanOf } from '../../util/intervals';
import { rhythmicBursts } from '../../util/rhythm';
import { howOften } from '../../util/wording';
import { courseOf, severityOf } from '../course';
import { draftOf, type Draft } from '../draft';
import { countedOnce } from '../evidence/auditEvents';
import type { LogEvent, Request } from '../incident';
import { secondsWaited } from '../phrases';
import { ETCD, mayHaveWaitedOnStorage } from './etcdSlow';
import { Strength, type Rule } from './rule';

const { burstGapMs } = KINDS['etcd-error'];
/** A deadline that passes this close to a wait for a webhook was used up by the webhook. */
const NEAR_WEBHOOK_MS = 1000;

/** One incident per cause and burst, with the slow requests that were under way and have no culprit. */
export const etcdError: Rule = {
  kinds: ['etcd-error'],
  phase: 'symptoms',
  detect(evidence, earlier) {
    const groups = burstsByCause(withoutWebhookDeadlines(evidence.events('etcd-error'), earlier));
    const unclear = new IntervalIndex(evidence.slowRequests.filter(mayHaveWaitedOnStorage));
    const requests = withoutRepeats(groups.map(spanOf).map(({ start, end }) => unclear.touching(start, end)));
    return {
      claims: [{ strength: Strength.overlapping, items: requests.flat() }],
      incidents: (owned) =>
        groups.map((events, n) => incidentOf(events, requests[n].filter(owned), countedOnce(events, evidence.logs))),
    };
  },
};

function isDeadline(event: LogEvent): boolean {
  return hasTag(event.match.entry, 'any-deadline');
}

/** Deadlines and failed health checks say only that etcd did not answer, not why. */
function lacksReason(event: LogEvent): boolean {
  return isDeadline(event) || event.match.entry?.cause === 'unhealthy';
}

/** Drops the deadlines that passed while a webhook was holding requests up and etcd was not. */
function withoutWebhookDeadlines(events: LogEvent[], delays: readonly Draft[]): LogEvent[] {
  const webhooks = new IntervalIndex(delays.filter(isWebhookWait));
  const stalls = new IntervalIndex(delays.filter(({ kind }) => kind === 'etcd-slow'));
  const isWebhooksFault = ({ start }: LogEvent): boolean =>
    webhooks.touching(start - NEAR_WEBHOOK_MS, start + NEAR_WEBHOOK_MS).length > 0 &&
    stalls.touching(start, start).length === 0;
  return events.filter((event) => !isDeadline(event) || !isWebhooksFault(event));
}

function isWebhookWait({ kind, cause }: Draft): boolean {
  return kind === 'webhook-slow' || (kind === 'webhook-failed' && (cause === 'timeout' || cause === 'canceled'));
}

/** A message without a reason joins the outage that it falls in. Otherwise it counts as a timeout. */
function burstsByCause(events: LogEvent[]): LogEvent[][] {
  const unreachable = events.filter((event) => event.match.entry?.cause === 'unreachable');
  const outages = new IntervalIndex(bursts(unreachable, burstGapMs).map(spanOf));
  const causeOf = (event: LogEvent): string | undefined => {
    if (!lacksReason(event)) return event.match.entry?.cause;
    return outages.touching(event.start - burstGapMs, event.start).length > 0 ? 'unreachable' : 'timeout';
  };
  return [...groupBy(events, causeOf).values()].flatMap((group) => rhythmicBursts(group, burstGapMs));
}

function incidentOf(events: LogEvent[], requests: Request[], counted: LogEvent[]): Draft {
  const best = maxBy(
    events,
    (event) =>
      Number(!lacksReason(event)) + Number(!isDeadline(event)) + Number(event.match.error?.target !== undefined) / 2,
  );
  const { cause, harm } = best.match.entry ?? {};
  const {
    values: { member },
    error,
  } = best.match;
  const { start, end } = spanOf(events);
  return draftOf({
    kind: 'etcd-error',
    // The cluster goes on without one peer, so losing it for a moment is no fault.
    severity:
      cause === 'peer' ? severityOf(best, courseOf(events, best, burstGapMs)) : harm === 'real' ? 'error' : 'warning',
    title:
      headlineOf(best, error?.cause || error?.summary !== error?.reason ? {} : { reason: undefined }) +
      howOften(counted),
    subject: member ? { type: 'etcd-member', name: member } : ETCD,
    count: counted.length,
    // Every storage connection complains at once, so the number of lines says little about the harm.
    weight: 20 + 5 * ((end - start) / 1000 || 0) + secondsWaited(requests),
    confidence: isDeadline(best) ? 'likely' : 'certain',
    cause,
    best,
    events,
    requests,
  });
}
