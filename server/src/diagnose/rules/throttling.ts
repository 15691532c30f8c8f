import { KINDS } from '../../catalogue/kinds';
import { maxBy, sumBy } from '../../util/collections';
import { bursts, burstsBy } from '../../util/intervals';
import { plural } from '../../util/wording';
import { draftOf, type Draft } from '../draft';
import type { Evidence } from '../evidence/evidence';
import { lastBefore } from '../evidence/lifecycle';
import { factOf } from '../evidence/requests';
import type { LogEvent, Request } from '../incident';
import { secondsWaited, took, upTo, whoAsked } from '../phrases';
import { Strength, type Rule } from './rule';

/** client-go logs a wait at most once in ten seconds. */
const CLIENT_QUIET_MS = 30_000;
/** Shorter waits are normal during discovery and while a controller starts. */
const HARMFUL_WAIT_MS = 5000;

/** Throttling by the client and by the server need opposite fixes, so they never share an incident. */
export const throttling: Rule = {
  kinds: ['throttling'],
  phase: 'named',
  detect(evidence) {
    const events = evidence.events('throttling');
    const isOwnLimit = (event: LogEvent): boolean => event.match.entry?.cause === 'client-side';
    const held = [
      ...evidence.requests.filter(isTurnedAway),
      ...evidence.slowRequests.filter((request) => request.culprit === 'queue' && !isTurnedAway(request)),
    ];
    return {
      claims: [{ strength: Strength.named, items: held }],
      incidents: () => [
        ...burstsBy(events.filter(isOwnLimit), (event) => event.writer, CLIENT_QUIET_MS).map(clientSide),
        ...bursts([...events.filter((event) => !isOwnLimit(event)), ...held], KINDS.throttling.burstGapMs).map(
          (parts) => serverSide(parts, evidence),
        ),
      ],
    };
  },
};

function isTurnedAway(request: Request): boolean {
  return request.status === 429 && factOf(request, 'answer')?.reason !== 'disruption-budget';
}

function clientSide(events: LogEvent[]): Draft {
  const worst = maxBy(events, took);
  const wait = took(worst) > 0 ? ` for ${upTo(took(worst), events.length)}` : '';
  return draftOf({
    kind: 'throttling',
    severity: took(worst) >= HARMFUL_WAIT_MS ? 'warning' : 'info',
    title: `The client's own rate limit held back ${plural(events.length, 'request')}${wait}`,
    count: events.length,
    weight: sumBy(events, took) / 1000,
    why: 'The client, and not the apiserver: it logged the wait in its own rate limiter, before the request was sent.',
    cause: 'client-side',
    best: worst,
    events,
  });
}

function serverSide(parts: (LogEvent | Request)[], evidence: Evidence): Draft {
  const events = parts.filter((part) => 'match' in part);
  const requests = parts.filter((part) => 'operation' in part);
  const refused = requests.length === 0 || requests.some(isTurnedAway);
  const count = requests.length || events.length;
  // While its watch caches fill, a starting apiserver answers 429, and its clients retry.
  const firstEnd = maxBy(parts, ({ end }) => -end).end;
  const serving = lastBefore(evidence.events('process-serving'), firstEnd)?.start ?? NaN;
  const isWarmingUp = parts.every(({ end }) => end >= serving && end < serving + 5000);
  return draftOf({
    kind: 'throttling',
    severity: isWarmingUp ? 'info' : 'warning',
    title: `The apiserver ${refused ? 'turned away' : 'queued'} ${requests.length > 0 ? whoAsked(requests) : plural(count, 'request')}${refused ? ' with 429' : ' for priority and fairness'}`,
    count,
    weight: count + secondsWaited(requests),
    why: `The apiserver's limit, and not the client's own: ${refused ? 'it answered 429' : 'the time was spent in its queues, before any work began'}.`,
    cause: 'server-side',
    best: requests[0] ?? events[0],
    events,
    requests,
  });
}
