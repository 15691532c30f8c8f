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
import { mayHaveWaitedOnStorage } from '../evidence/requests';
import type { LogEvent, Request } from '../incident';
import { secondsWaited } from '../phrases';
import { MemberFaults } from './etcdMembers';
import { ETCD } from './etcdStallIncident';
import { Strength, type Rule } from './rule';

const { burstGapMs } = KINDS['etcd-error'];
/** A deadline that passes this close to a wait for a webhook was used up by the webhook. */
const NEAR_WEBHOOK_MS = 1000;
const WHY_DEADLINE =
  'Likely etcd, and not a webhook: the deadline passed in a call to etcd, and no webhook was seen to hold requests up then.';

/** One incident per cause and burst, with the slow requests that were under way and have no culprit. */
export const etcdError: Rule = {
  kinds: ['etcd-error'],
  phase: 'symptoms',
  detect(evidence, earlier) {
    const members = new MemberFaults(evidence);
    const groups = burstsByCause(withoutWebhookDeadlines(evidence.events('etcd-error'), earlier)).flatMap((burst) =>
      members.split(burst),
    );
    const unclear = new IntervalIndex(evidence.slowRequests.filter(mayHaveWaitedOnStorage));
    const requests = withoutRepeats(groups.map(spanOf).map(({ start, end }) => unclear.touching(start, end)));
    return {
      claims: [{ strength: Strength.overlapping, items: requests.flat() }],
      incidents: (owned) =>
        groups.map((events, n) =>
          incidentOf(events, requests[n].filter(owned), countedOnce(events, evidence.logs), members),
        ),
    };
  },
};

function isDeadline(event: LogEvent): boolean {
  return hasTag(event.match.entry, 'any-deadline');
}

/** Deadlines and failed health checks say only that etcd did not answer, not why. */
export function lacksReason(event: LogEvent): boolean {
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

function incidentOf(events: LogEvent[], requests: Request[], counted: LogEvent[], members: MemberFaults): Draft {
  const best = maxBy(
    events,
    (event) =>
      Number(!lacksReason(event)) +
      Number(!isDeadline(event)) +
      Number(event.match.error?.target !== undefined) / 2 +
      Number(!event.match.entry?.general) / 4,
  );
  const { cause, harm } = best.match.entry ?? {};
  const { error } = best.match;
  const course = courseOf(events, best, burstGapMs);
  const known = members.describe(cause, events, course.ongoing);
  const peer = known.subject?.name;
  const { start, end } = spanOf(events);
  return draftOf({
    kind: 'etcd-error',
    // The cluster goes on without one peer, so losing it for a moment is no fault.
    severity: known.severity ?? (cause === 'peer' ? severityOf(best, course) : harm === 'real' ? 'error' : 'warning'),
    title:
      known.title ??
      headlineOf(best, error?.cause || error?.summary !== error?.reason ? { peer } : { peer, reason: undefined }) +
        howOften(counted),
    why: known.why ?? (isDeadline(best) ? WHY_DEADLINE : undefined),
    subject: known.subject ?? ETCD,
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
