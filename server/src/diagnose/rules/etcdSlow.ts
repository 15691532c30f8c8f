import { DEFAULT_BURST_GAP_MS } from '../../catalogue/kind';
import { KINDS } from '../../catalogue/kinds';
import { bursts, IntervalIndex, overlap, spanOf } from '../../util/intervals';
import { mayHaveWaitedOnStorage, waitedOnStorage } from '../evidence/requests';
import type { LogEvent, Request } from '../incident';
import { clientsOf, reportedSpan } from '../phrases';
import { reportIncident, stallIncident, type Stall } from './etcdStallIncident';
import { Strength, type Rule } from './rule';

/** Requests that end this close together were waiting for the same thing. */
const RELEASE_MS = 25;
/** When a stall ends, most of what it held is done within this. */
const DRAIN_MS = 250;
const BRIEF_MS = 1000;

/** Requests that waited on storage, joined with what etcd itself reports of that time. */
export const etcdSlow: Rule = {
  kinds: ['etcd-slow'],
  phase: 'inferred',
  detect(evidence) {
    const { slowRequests, slowThresholdMs } = evidence;
    const endings = new IntervalIndex([...evidence.events('request-timeout'), ...evidence.events('process-stop')]);
    const unclear = slowRequests.filter(mayHaveWaitedOnStorage);
    const unclearIndex = new IntervalIndex(unclear);
    const released = new Set(releasedTogether(unclear, unclearIndex, endings));
    const stalls = stallsOf(
      [...slowRequests.filter(waitedOnStorage), ...released],
      evidence.events('etcd-slow'),
    ).filter((stall) => !isAmongOtherDelays(stall, unclearIndex));
    const waiting = stalls.flatMap((stall) => stall.requests.filter(waitedOnStorage));
    const index = new IntervalIndex(stalls);
    for (const request of unclear.filter((request) => !released.has(request))) {
      const stall = index
        .touching(request.start, request.end)
        .find((other) => overlap(other, request) >= request.duration / 2 || wasReleasedWith(other, request, endings));
      stall?.requests.push(request);
    }
    return {
      claims: [
        { strength: Strength.measured, items: waiting },
        {
          strength: Strength.overlapping,
          items: stalls.flatMap((stall) => stall.requests.filter(mayHaveWaitedOnStorage)),
        },
      ],
      incidents(owned) {
        const kept = stalls.map((stall) => ({ ...stall, requests: stall.requests.filter(owned) }));
        // Without requests to show where one stall ends, etcd's reports are grouped more coarsely.
        const reportsOnly = kept.filter((stall) => stall.requests.length === 0).flatMap((stall) => stall.reports);
        return [
          ...kept.filter((stall) => stall.requests.length > 0).map((stall) => stallIncident(stall, evidence)),
          ...bursts(reportsOnly, DEFAULT_BURST_GAP_MS).map((events) => reportIncident(events, slowThresholdMs)),
        ];
      },
    };
  },
};

function stallsOf(requests: Request[], events: LogEvent[]): Stall[] {
  const reports = events.map((event): LogEvent => {
    const { source, record, end, match, level, writer, program } = event;
    return { source, record, start: reportedSpan(event).start, end, match, level, writer, program };
  });
  return bursts([...requests, ...reports], KINDS['etcd-slow'].burstGapMs).map((parts) => {
    const { start, end } = spanOf(parts);
    return {
      start,
      end,
      requests: parts.filter((part) => 'operation' in part),
      reports: parts.filter((part) => 'match' in part),
    };
  });
}

/**
 * Whether a brief wait for storage lies among many writes whose traces show that they were slow elsewhere. Then
 * everything was slow, and storage only took its turn.
 */
function isAmongOtherDelays(stall: Stall, unclear: IntervalIndex<Request>): boolean {
  if (stall.reports.length > 0 || stall.requests.some(({ duration }) => duration >= BRIEF_MS)) return false;
  const elsewhere = unclear
    .touching(stall.start - 3 * BRIEF_MS, stall.end + 3 * BRIEF_MS)
    .filter(({ operation, caller }) => operation.nests && caller.verb !== 'GET' && caller.verb !== 'LIST');
  return elsewhere.length >= 3 * stall.requests.length && elsewhere.some((request) => overlap(request, stall) < 0);
}

/**
 * Requests for different objects, begun at different times, that end together. A read among them rules out admission,
 * and an abort at that moment means that they were cut off rather than released. On a busy server some end together
 * by chance, so most of those under way must end then, and none just before. An audit event also spans
 * authentication, where one client's requests share a wait, so there it takes three clients.
 */
function releasedTogether(
  requests: Request[],
  index: IntervalIndex<Request>,
  endings: IntervalIndex<LogEvent>,
): Request[] {
  const ends = requests.map((request) => ({ start: request.end, end: request.end, request }));
  return bursts(ends, RELEASE_MS).flatMap((together) => {
    if (together.length < 3) return [];
    const group = together.map(({ request }) => request);
    const { start, end } = spanOf(together);
    const isRelease =
      new Set(group.map((request) => request.caller.object)).size >= 2 &&
      (group[0].operation.role !== 'audit' || clientsOf(group).length >= 3) &&
      group.some((request) => request.caller.verb === 'GET') &&
      group.some((request) => Math.abs(request.start - group[0].start) > 4 * RELEASE_MS) &&
      endings.touching(start - RELEASE_MS, end + RELEASE_MS).length === 0 &&
      drainsAt(start, index);
    return isRelease ? group : [];
  });
}

function drainsAt(time: number, index: IntervalIndex<Request>): boolean {
  const underWay = index.touching(time - DRAIN_MS, time);
  const drained = underWay.filter(({ end }) => end >= time && end <= time + DRAIN_MS);
  return drained.length >= (3 / 4) * underWay.length;
}

/** Up to 1.24 a create or delete has no storage step, and may have waited far longer than the requests that have one. */
function wasReleasedWith(stall: Stall, { end }: Request, endings: IntervalIndex<LogEvent>): boolean {
  return (
    stall.requests.length > 0 &&
    Math.abs(stall.end - end) <= RELEASE_MS &&
    endings.touching(end - RELEASE_MS, end + RELEASE_MS).length === 0
  );
}
