import { parseDuration } from '../../log/time';
import { maxBy, sumBy } from '../../util/collections';
import { bursts, IntervalIndex, overlap, spanOf, type Interval } from '../../util/intervals';
import { formatDuration, plural } from '../../util/wording';
import { incidentFrom } from '../draft';
import type { Evidence, LogEvent } from '../evidence';
import type { Finding, Incident, Request } from '../incident';
import { secondsWaited, whoAsked } from '../phrases';

/** Slow storage requests are one stall while they overlap or lie this close. */
const STALL_GAP_MS = 500;
/** Requests that end this close together were waiting for the same thing. */
const RELEASE_MS = 25;

interface Stall extends Interval {
  requests: Request[];
  reports: LogEvent[];
}

/** Requests that waited on storage, joined with what etcd itself reports of that time. */
export function etcdSlow(evidence: Evidence): Incident[] {
  const { unexplained } = evidence;
  const waiting = unexplained.take((request) => request.culprit === 'etcd' || request.culprit === 'read');
  const unclear = [...unexplained].filter(mayHaveWaitedOnStorage);
  const endings = new IntervalIndex([...evidence.events('request-timeout'), ...evidence.events('process-stop')]);
  const released = releasedTogether(unclear, endings);
  for (const request of released) unexplained.delete(request);

  const reports = evidence
    .events('etcd-slow')
    .map((event) => ({ ...event, start: event.end - took(event), end: event.end }));
  const stalls = bursts((waiting as (Request | LogEvent)[]).concat(released, reports), STALL_GAP_MS).map(
    (parts): Stall => {
      const { start, end } = spanOf(parts);
      if (reports.length === 0) return { start, end, requests: parts as Request[], reports };
      return {
        start,
        end,
        requests: parts.filter((part) => 'operation' in part),
        reports: parts.filter((part) => 'match' in part),
      };
    },
  );
  const index = new IntervalIndex(stalls);
  for (const request of unclear) {
    const stall = index
      .touching(request.start, request.end)
      .find((other) => overlap(other, request) >= request.duration / 2 || wasReleasedWith(other, request, endings));
    if (stall && unexplained.delete(request)) stall.requests.push(request);
  }
  // No request shows these, so they are not told apart as finely.
  const reportedOnly = bursts(stalls.filter((stall) => stall.requests.length === 0).flatMap((stall) => stall.reports));
  return stalls
    .filter((stall) => stall.requests.length > 0)
    .map(stallIncident)
    .concat(reportedOnly.map((events) => reportIncident(events, evidence.slowThresholdMs)));
}

export function mayHaveWaitedOnStorage({ culprit, operation }: Request): boolean {
  return (culprit === 'unknown' || culprit === 'cache') && operation.role !== 'client';
}

function took({ match }: LogEvent): number {
  return parseDuration(match.values.took ?? '') || 0;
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

function stallIncident({ requests, reports }: Stall): Incident {
  // A write's own step is the plainest evidence; failing that, the longest wait.
  const best = maxBy(requests, (request) =>
    request.culprit === 'etcd' ? 1e9 + request.culpritTime : request.duration,
  );
  const findings = diskFinding(reports);
  return incidentFrom({
    kind: 'etcd-slow',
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

function reportIncident(events: LogEvent[], slowThresholdMs: number): Incident {
  const worst = maxBy(events, took);
  const findings = diskFinding(events);
  const longest = took(worst) > 0 ? `, ${events.length > 1 ? 'the longest ' : ''}${formatDuration(took(worst))}` : '';
  return incidentFrom({
    kind: 'etcd-slow',
    // etcd complains from 100 ms, long before a client would.
    severity: took(worst) >= slowThresholdMs || findings.length > 0 ? 'warning' : 'info',
    title: `etcd reported ${plural(events.length, 'slow operation')}${findings.length > 0 ? ' on a slow disk' : ''}${longest}`,
    count: events.length,
    weight: sumBy(events, took) / 1000,
    cause: findings.length > 0 ? 'disk' : undefined,
    findings,
    best: worst,
    events,
  });
}
