// Turns the stalls that the rule `etcdSlow` finds into incidents.
import type { Subject } from '../../catalogue/subject';
import { maxBy, sumBy } from '../../util/collections';
import { spanOf, type Interval } from '../../util/intervals';
import { firstIndex } from '../../util/search';
import { formatDuration, plural } from '../../util/wording';
import { draftOf, type Draft } from '../draft';
import type { Evidence } from '../evidence/evidence';
import { waitedOnStorage } from '../evidence/requests';
import { silenceIn } from '../evidence/servers';
import type { Finding, Incident, LogEvent, Request } from '../incident';
import { clientsOf, secondsWaited, took, whoAsked } from '../phrases';

export const ETCD: Subject = { type: 'process', name: 'etcd' };

/** Requests that began this close together may all have been caught by one pause of the apiserver. */
const TOGETHER_MS = 250;
/** Unrelated clients seldom begin together, unless something had stopped. */
const LIKE_A_PAUSE = { clients: 3, ms: 2000 };

export interface Stall extends Interval {
  requests: Request[];
  reports: LogEvent[];
}

function diskFinding(reports: LogEvent[]): Finding[] {
  const syncs = reports.filter((report) => report.match.entry?.cause === 'disk');
  if (syncs.length === 0) return [];
  const worst = maxBy(syncs, took);
  const text = `etcd's own log names the disk: ${plural(syncs.length, 'slow sync')} of its write-ahead log, the longest ${formatDuration(took(worst))}.`;
  return [{ code: 'slow-disk', text, ref: worst }];
}

export function stallIncident(stall: Stall, evidence: Evidence): Draft {
  const { requests, reports } = stall;
  const silentWait = silentWaitOf(stall, evidence);
  const isLikeAPause = silentWait >= LIKE_A_PAUSE.ms && clientsOf(requests).length >= LIKE_A_PAUSE.clients;
  // The best evidence is the longest measured call to etcd. Without one, it is the longest request.
  const best = maxBy(requests, (request) =>
    request.culprit === 'etcd' ? 1e9 + request.culpritTime : request.duration,
  );
  const findings = diskFinding(reports);
  return draftOf({
    kind: 'etcd-slow',
    subject: ETCD,
    severity: 'warning',
    title: isLikeAPause
      ? `etcd, or else the apiserver, stalled for ${formatDuration(stall.end - stall.start)}: ${whoAsked(requests)} waited`
      : stallTitle,
    why: whyEtcd(stall, silentWait > 0),
    count: requests.length,
    weight: secondsWaited(requests),
    confidence: (best.culprit === 'etcd' && !isLikeAPause) || reports.length > 0 ? 'certain' : 'likely',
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

function whyEtcd({ requests, reports }: Stall, mayBePause: boolean): string {
  if (reports.length > 0) return 'etcd, and not the apiserver: etcd itself reported a delay at that time.';
  const sign = requests.some(waitedOnStorage)
    ? 'the time was spent in calls to storage'
    : 'reads, which call no webhook, were released together with the rest';
  return mayBePause
    ? `etcd, and not a webhook: ${sign}. Nothing shows that the apiserver ran meanwhile, so it may have been paused itself; etcd's log or its disk metrics would settle it.`
    : `etcd, and not a webhook or the apiserver: ${sign}, and the apiserver went on with other work meanwhile.`;
}

/** The time in which all that a stall holds was waiting, if no request began in it and the log was silent. */
function silentWaitOf({ requests, reports }: Stall, evidence: Evidence): number {
  if (reports.length > 0) return 0;
  const first = maxBy(requests, ({ end }) => -end);
  const wait = { start: spanOf(requests).start, end: first.end };
  const all = evidence.requests;
  const endingFrom = (time: number): number => firstIndex(all.length, (n) => all[n].end >= time);
  const released = [...requests, ...all.slice(endingFrom(wait.end), endingFrom(wait.end + TOGETHER_MS))];
  if (released.some(({ start }) => start > wait.start + TOGETHER_MS && start < wait.end - TOGETHER_MS / 10)) return 0;
  return silenceIn(wait, first.program, evidence).isSilent ? wait.end - wait.start : 0;
}

export function reportIncident(events: LogEvent[], slowThresholdMs: number): Draft {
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
    why: 'The datastore, and not the apiserver: it measured these delays itself.',
    count: events.length,
    weight: sumBy(events, took) / 1000,
    cause: findings.length > 0 ? 'disk' : worst.match.entry?.cause,
    findings,
    best: worst,
    events,
  });
}
