import { KINDS } from '../../catalogue/kinds';
import { hasTag } from '../../catalogue/message';
import { shortObject } from '../../observe/caller';
import { groupBy, sumBy, withoutRepeats } from '../../util/collections';
import { bursts, IntervalIndex, spanOf } from '../../util/intervals';
import { plural } from '../../util/wording';
import { draftOf, type Draft } from '../draft';
import { countedOnce } from '../evidence/auditEvents';
import type { Evidence } from '../evidence/evidence';
import type { LogEvent, Request } from '../incident';
import { secondsWaited } from '../phrases';
import { Strength, type Rule } from './rule';

/** The lines of one aborted request, and its trace, come within this of each other. */
const SAME_ABORT_MS = 50;
/** The handlers that a panic passes through log it within this of each other. */
const SAME_PANIC_MS = 250;
const HANG_UPS = ['context canceled', 'client disconnected', 'stream closed', 'broken pipe', 'connection reset'];

/** Requests aborted by a deadline or by their client. Each writes several lines, and is counted once. */
export const requestTimeout: Rule = {
  kinds: ['request-timeout'],
  phase: 'symptoms',
  detect(evidence) {
    const groups = bursts(evidence.events('request-timeout'), KINDS['request-timeout'].burstGapMs);
    const endings = new IntervalIndex(
      evidence.slowRequests
        .filter((request) => request.culprit === 'unknown')
        .map((request) => ({ start: request.end, end: request.end, request })),
    );
    const requests = withoutRepeats(
      groups.map((events) =>
        abortsIn(events)
          .map(spanOf)
          .flatMap(({ start, end }) => endings.touching(start - SAME_ABORT_MS, end + SAME_ABORT_MS))
          .map(({ request }) => request),
      ),
    );
    return {
      claims: [{ strength: Strength.adjacent, items: [...requests.flat(), ...deliberatePanics(evidence)] }],
      incidents: (owned) => groups.map((events, n) => incidentOf(events, requests[n].filter(owned), evidence)),
    };
  },
};

/** The apiserver cuts a timed-out response off with a panic. The line that names the request looks like a real one. */
function deliberatePanics({ events }: Evidence): LogEvent[] {
  const aborts = new IntervalIndex(
    events('request-timeout').filter((event) => hasTag(event.match.entry, 'deliberate-panic')),
  );
  return events('panic').filter(
    ({ match, start, writer }) =>
      match.gist.includes("panic'd") &&
      aborts.touching(start - SAME_PANIC_MS, start + SAME_PANIC_MS).some((abort) => abort.writer === writer),
  );
}

function isFromClient(event: LogEvent): boolean {
  return hasTag(event.match.entry, 'from-client');
}

/** The apiserver's own lines, grouped by the moment of the abort. */
function abortsIn(events: LogEvent[]): LogEvent[][] {
  return bursts(
    events.filter((event) => !isFromClient(event)),
    SAME_ABORT_MS,
  );
}

/** How many requests were aborted at one moment. */
function requestsIn(abort: LogEvent[]): number {
  const countable = abort.filter((event) => hasTag(event.match.entry, 'once-per-request'));
  return Math.max(1, ...[...groupBy(countable, (event) => event.match.entry).values()].map((lines) => lines.length));
}

function causeOf(events: LogEvent[]): 'deadline' | 'canceled' | undefined {
  const says = (text: string): boolean => events.some((event) => event.match.shape.includes(text));
  if (events.some(isFromClient) || says('deadline exceeded')) return 'deadline';
  return HANG_UPS.some(says) ? 'canceled' : undefined;
}

function incidentOf(events: LogEvent[], requests: Request[], { logs }: Evidence): Draft {
  const count = sumBy(abortsIn(events), requestsIn) || countedOnce(events, logs).length;
  const cause = causeOf(events);
  const named = events.find((event) => event.match.values.path !== undefined);
  const outcome =
    cause === 'deadline'
      ? 'timed out'
      : `${count === 1 ? 'was' : 'were'} ${cause ? 'cancelled by the client' : 'aborted by a deadline or the client'}`;
  return draftOf({
    kind: 'request-timeout',
    // A client that hangs up on a quick request has lost nothing.
    severity: cause === 'deadline' ? 'error' : cause === 'canceled' && requests.length === 0 ? 'info' : 'warning',
    title: `${plural(count, 'request')} ${outcome}${count === 1 && named ? `: ${describe(named)}` : ''}`,
    count,
    weight: 2 * count + secondsWaited(requests),
    cause,
    best: named ?? events[0],
    events,
    requests,
  });
}

function describe({ match: { values } }: LogEvent): string {
  return `${values.method ?? ''} ${shortObject(values.path ?? '')}`.trim();
}
