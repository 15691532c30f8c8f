import { shortObject } from '../../observe/caller';
import type { Severity } from '../../protocol/common';
import { groupBy, sumBy } from '../../util/collections';
import { bursts, IntervalIndex, spanOf } from '../../util/intervals';
import { plural } from '../../util/wording';
import { incidentFrom } from '../draft';
import type { Evidence, LogEvent } from '../evidence';
import type { Incident } from '../incident';
import { secondsWaited } from '../phrases';

/** The lines of one aborted request, and its trace, come within this of each other. */
const SAME_ABORT_MS = 50;
/** Each of these is written once per aborted request. The other lines come in twos and threes. */
const ONCE_PER_REQUEST = [
  'post-timeout-activity',
  'timeout-or-abort',
  'finish-post-timeout',
  'request-deadline',
  'request-canceled',
];
const HANG_UPS = ['context canceled', 'client disconnected', 'stream closed', 'broken pipe', 'connection reset'];

/** Requests aborted by a deadline or by their client. Its several lines make one request one event. */
export function requestTimeout(evidence: Evidence): Incident[] {
  const all = evidence.events('request-timeout');
  const endings = new IntervalIndex(
    [...evidence.unexplained].map((request) => ({ start: request.end, end: request.end, request })),
  );
  return bursts(all).map((events) => {
    const own = events.filter((event) => event.match.entry?.cause !== 'client-side');
    const aborts = bursts(own, SAME_ABORT_MS);
    const count = own.length > 0 ? sumBy(aborts, requestsIn) : events.length;
    const requests = aborts
      .map(spanOf)
      .flatMap(({ start, end }) => endings.touching(start - SAME_ABORT_MS, end + SAME_ABORT_MS))
      .flatMap(({ request }) =>
        request.culprit === 'unknown' && evidence.unexplained.delete(request) ? [request] : [],
      );
    const says = (text: string): boolean => events.some((event) => event.match.shape.includes(text));
    const cause =
      own.length < events.length || says('deadline exceeded')
        ? 'deadline'
        : HANG_UPS.some(says)
          ? 'canceled'
          : undefined;
    const named = events.find((event) => event.match.values.path !== undefined);
    // A client that hangs up on a quick request has lost nothing.
    const severity: Severity =
      cause === 'deadline' ? 'error' : cause === 'canceled' && requests.length === 0 ? 'info' : 'warning';
    const outcome =
      cause === 'deadline'
        ? 'timed out'
        : `${count === 1 ? 'was' : 'were'} ${cause ? 'cancelled by the client' : 'aborted by a deadline or the client'}`;
    return incidentFrom({
      kind: 'request-timeout',
      severity,
      title: `${plural(count, 'request')} ${outcome}${count === 1 && named ? `: ${describe(named)}` : ''}`,
      count,
      weight: 2 * count + secondsWaited(requests),
      cause,
      best: named ?? events[0],
      events,
      requests,
    });
  });
}

function requestsIn(abort: LogEvent[]): number {
  const lines = groupBy(abort, (event) => event.match.entry?.id);
  return Math.max(1, ...ONCE_PER_REQUEST.map((id) => lines.get(id)?.length ?? 0));
}

function describe({ match: { values } }: LogEvent): string {
  return `${values.method ?? ''} ${shortObject(values.path ?? '')}`.trim();
}
