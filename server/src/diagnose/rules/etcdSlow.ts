import { DEFAULT_BURST_GAP_MS } from '../../catalogue/kind';
import { KINDS } from '../../catalogue/kinds';
import type { Subject } from '../../catalogue/subject';
import { maxBy, sumBy } from '../../util/collections';
import { bursts, IntervalIndex, overlap, spanOf, type Interval } from '../../util/intervals';
import { formatDuration, plural } from '../../util/wording';
import { draftOf, type Draft } from '../draft';
import type { Finding, Incident, LogEvent, Request } from '../incident';
import { secondsWaited, took, whoAsked } from '../phrases';
import { Strength, type Rule } from './rule';

/** Requests that end this close together were waiting for the same thing. */
const RELEASE_MS = 25;

export const ETCD: Subject = { type: 'process', name: 'etcd' };

interface Stall extends Interval {
  requests: Request[];
  reports: LogEvent[];
}

/** Requests that waited on storage, joined with what etcd itself reports of that time. */
export const etcdSlow: Rule = {
  kinds: ['etcd-slow'],
  phase: 'inferred',
  detect(evidence) {
    const { slowRequests, slowThresholdMs } = evidence;
    const endings = new IntervalIndex([...evidence.events('request-timeout'), ...evidence.events('process-stop')]);
    const waiting = slowRequests.filter(waitedOnStorage);
    const unclear = slowRequests.filter(mayHaveWaitedOnStorage);
    const released = new Set(releasedTogether(unclear, endings));
    const stalls = stallsOf([...waiting, ...released], evidence.events('etcd-slow'));
    const index = new IntervalIndex(stalls);
    const joined: Request[] = [];
    for (const request of unclear.filter((request) => !released.has(request))) {
      const stall = index
        .touching(request.start, request.end)
        .find((other) => overlap(other, request) >= request.duration / 2 || wasReleasedWith(other, request, endings));
      if (!stall) continue;
      stall.requests.push(request);
      joined.push(request);
    }
    return {
      claims: [
        { strength: Strength.measured, items: waiting },
        { strength: Strength.overlapping, items: [...released, ...joined] },
      ],
      incidents(owned) {
        const kept = stalls.map((stall) => ({ ...stall, requests: stall.requests.filter(owned) }));
        // Without requests to show where one stall ends, etcd's reports are grouped more coarsely.
        const reportsOnly = kept.filter((stall) => stall.requests.length === 0).flatMap((stall) => stall.reports);
        return [
          ...kept.filter((stall) => stall.requests.length > 0).map(stallIncident),
          ...bursts(reportsOnly, DEFAULT_BURST_GAP_MS).map((events) => reportIncident(events, slowThresholdMs)),
        ];
      },
    };
  },
};

function stallsOf(requests: Request[], events: LogEvent[]): Stall[] {
  // etcd reports an operation when it ends.
  const reports = events.map((event) => ({ ...event, start: event.end - took(event) }));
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

function waitedOnStorage({ culprit }: Request): boolean {
  return culprit === 'etcd' || culprit === 'read';
}

export function mayHaveWaitedOnStorage({ culprit, operation }: Request): boolean {
  return (culprit === 'unknown' || culprit === 'cache') && operation.role !== 'client';
}

/**
 * Requests for different objects, begun at different times, that end together. A read among them rules out admission,
 * and an abort at that moment means that they were cut off rather than released.
 */
function releasedTogether(requests: Request[], endings: IntervalIndex<LogEvent>): Request[] {
  const ends = requests.map((request) => ({ start: request.end, end: request.end, request }));
  return bursts(ends, RELEASE_MS).flatMap((together) => {
    if (together.length < 3) return [];
    const group = together.map(({ request }) => request);
    const { start, end } = spanOf(together);
    const isRelease =
      new Set(group.map((request) => request.caller.object)).size >= 2 &&
      group.some((request) => request.caller.verb === 'GET') &&
      group.some((request) => Math.abs(request.start - group[0].start) > 4 * RELEASE_MS) &&
      endings.touching(start - RELEASE_MS, end + RELEASE_MS).length === 0;
    return isRelease ? group : [];
  });
}

/** Up to 1.24 a create or delete has no storage step, and may have waited far longer than the requests that have one. */
function wasReleasedWith(stall: Stall, { end }: Request, endings: IntervalIndex<LogEvent>): boolean {
  return (
    stall.requests.length > 0 &&
    Math.abs(stall.end - end) <= RELEASE_MS &&
    endings.touching(end - RELEASE_MS, end + RELEASE_MS).length === 0
  );
}

function diskFinding(reports: LogEvent[]): Finding[] {
  const syncs = reports.filter((report) => report.match.entry?.cause === 'disk');
  if (syncs.length === 0) return [];
  const worst = maxBy(syncs, took);
  const text = `etcd's own log names the disk: ${plural(syncs.length, 'slow sync')} of its write-ahead log, the longest ${formatDuration(took(worst))}.`;
  return [{ code: 'slow-disk', text, ref: worst }];
}

function stallIncident({ requests, reports }: Stall): Draft {
  // The best evidence is the longest measured call to etcd. Without one, it is the longest request.
  const best = maxBy(requests, (request) =>
    request.culprit === 'etcd' ? 1e9 + request.culpritTime : request.duration,
  );
  const findings = diskFinding(reports);
  return draftOf({
    kind: 'etcd-slow',
    subject: ETCD,
    severity: 'warning',
    title: stallTitle,
    count: requests.length,
    weight: secondsWaited(requests),
    confidence: best.culprit === 'etcd' || reports.length > 0 ? 'certain' : 'likely',
    cause: findings.length > 0 ? 'disk' : undefined,
    start: reports.length > 0 ? spanOf(requests).start : undefined,
    findings,
    best,
    events: reports,
    requests,
  });
}

function stallTitle({ requests, confidence, cause }: Incident): string {
  const longest = formatDuration(maxBy(requests, (request) => request.duration).duration);
  const who = whoAsked(requests);
  const likely = confidence === 'likely' ? 'likely ' : '';
  if (likely && requests.every((request) => request.caller.verb === 'LIST')) {
    return `Listing from storage took ${longest}, from slow etcd or a large list: ${who} waited`;
  }
  const { start, end } = spanOf(requests);
  const extent = `for ${formatDuration(end - start)}${cause === 'disk' ? ' on a slow disk' : ''}`;
  // In a stall one request waits for much of it. Otherwise etcd was answering all along, but slowly.
  return requests.some((request) => request.duration >= (end - start) / 3)
    ? `etcd ${likely}stalled ${extent}: ${who} waited`
    : `etcd was ${likely}slow ${extent}: ${who} waited up to ${longest}`;
}

function reportIncident(events: LogEvent[], slowThresholdMs: number): Draft {
  const worst = maxBy(events, took);
  const findings = diskFinding(events);
  const isSql = worst.match.entry?.cause === 'sql';
  const longest = took(worst) > 0 ? `, ${events.length > 1 ? 'the longest ' : ''}${formatDuration(took(worst))}` : '';
  return draftOf({
    kind: 'etcd-slow',
    subject: ETCD,
    // etcd complains from 100 ms, long before a client would.
    severity: took(worst) >= slowThresholdMs || findings.length > 0 ? 'warning' : 'info',
    title: `${isSql ? 'The SQL datastore' : 'etcd'} reported ${plural(events.length, 'slow operation')}${findings.length > 0 ? ' on a slow disk' : ''}${longest}`,
    count: events.length,
    weight: sumBy(events, took) / 1000,
    cause: findings.length > 0 ? 'disk' : worst.match.entry?.cause,
    findings,
    best: worst,
    events,
  });
}
