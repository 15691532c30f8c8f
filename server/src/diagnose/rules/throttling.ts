import { parseDuration } from '../../log/time';
import { maxBy, sumBy } from '../../util/collections';
import { bursts, burstsBy } from '../../util/intervals';
import { plural } from '../../util/wording';
import { incidentFrom } from '../draft';
import type { Evidence, LogEvent } from '../evidence';
import type { Incident, Request } from '../incident';
import { secondsWaited, upTo, whoAsked } from '../phrases';

/** client-go logs a wait at most once in ten seconds. */
const CLIENT_QUIET_MS = 30_000;
/** Waits of a second or two are how discovery and a controller's start always look. */
const HARMFUL_WAIT_MS = 5000;

/** The two causes need opposite fixes, so they never share an incident. */
export function throttling(evidence: Evidence): Incident[] {
  const events = evidence.events('throttling');
  const isOwnLimit = (event: LogEvent): boolean => event.match.entry?.cause === 'client-side';
  const held = evidence.requests.filter(
    (request) =>
      request.status === 429 || (request.culprit === 'queue' && request.duration >= evidence.slowThresholdMs),
  );
  for (const request of held) evidence.unexplained.delete(request);
  return [
    ...burstsBy(events.filter(isOwnLimit), (event) => event.writer, CLIENT_QUIET_MS).map(clientSide),
    ...bursts<LogEvent | Request>([...events.filter((event) => !isOwnLimit(event)), ...held]).map((parts) =>
      serverSide(parts, evidence),
    ),
  ];
}

function waitOf({ match }: LogEvent): number {
  return parseDuration(match.values.took ?? '') || 0;
}

function clientSide(events: LogEvent[]): Incident {
  const worst = maxBy(events, waitOf);
  const wait = waitOf(worst) > 0 ? ` for ${upTo(waitOf(worst), events.length)}` : '';
  return incidentFrom({
    kind: 'throttling',
    severity: waitOf(worst) >= HARMFUL_WAIT_MS ? 'warning' : 'info',
    title: `The client's own rate limit held back ${plural(events.length, 'request')}${wait}`,
    count: events.length,
    weight: sumBy(events, waitOf) / 1000,
    cause: 'client-side',
    best: worst,
    events,
  });
}

function serverSide(parts: (LogEvent | Request)[], evidence: Evidence): Incident {
  const events = parts.filter((part) => 'match' in part);
  const requests = parts.filter((part) => 'operation' in part);
  const refused = requests.length === 0 || requests.some((request) => request.status === 429);
  const count = requests.length || events.length;
  // While its watch caches fill, a starting apiserver answers 429, and its clients retry.
  const starts = evidence.events('process-serving');
  const isWarmingUp = starts.some(({ start }) => parts.every((part) => part.end >= start && part.end < start + 5000));
  return incidentFrom({
    kind: 'throttling',
    severity: isWarmingUp ? 'info' : 'warning',
    title: `The apiserver ${refused ? 'turned away' : 'queued'} ${requests.length > 0 ? whoAsked(requests) : plural(count, 'request')}${refused ? ' with 429' : ' for priority and fairness'}`,
    count,
    weight: count + secondsWaited(requests),
    cause: 'server-side',
    best: requests[0] ?? events[0],
    events,
    requests,
  });
}
