import type { Subject } from '../../catalogue/subject';
import { maxBy } from '../../util/collections';
import { byStart, IntervalIndex, spanOf } from '../../util/intervals';
import { formatDuration, listOf, plural } from '../../util/wording';
import { draftOf, type Draft } from '../draft';
import { requestsByServer } from '../evidence/servers';
import { failureOf } from '../evidence/webhookCalls';
import type { LogEvent, Request } from '../incident';
import { secondsWaited, whoAsked } from '../phrases';
import { lacksReason } from './etcdError';
import { PauseFinder, type Pause } from './pauses';
import { Strength, type Rule } from './rule';
import { starvedRuns } from './starvation';

const APISERVER: Subject = { type: 'process', name: 'kube-apiserver' };
/** The deadlines that passed during a pause are all logged this soon after it. */
const AFTER_PAUSE = { from: -50, to: 500 };

/** The apiserver was paused or starved of CPU. The waits and timeouts that it measured meanwhile are its own. */
export const apiserverStall: Rule = {
  kinds: ['apiserver-stall'],
  phase: 'process',
  detect(evidence) {
    const failures = new IntervalIndex(evidence.webhooks.failures);
    const etcdErrors = new IntervalIndex(evidence.events('etcd-error'));
    const deadlinesAfter = ({ end }: Pause): LogEvent[] => {
      const [from, to] = [end + AFTER_PAUSE.from, end + AFTER_PAUSE.to];
      return [
        ...failures.touching(from, to).filter((event) => ['timeout', 'canceled'].includes(failureOf(event).cause)),
        ...etcdErrors.touching(from, to).filter(lacksReason),
      ].sort(byStart);
    };
    const reports = new IntervalIndex(evidence.events('etcd-slow'));
    const finder = new PauseFinder(evidence, etcdErrors);
    const drafts = requestsByServer(evidence).flatMap((requests) => {
      // Mostly one apiserver has all the requests.
      const index = requests.length === evidence.requests.length ? evidence.requestIndex : new IntervalIndex(requests);
      const pauses = finder.pausesIn(requests, index);
      const paused = new Set(pauses.flatMap((pause) => pause.requests));
      const slow = requests.filter((request) => request.duration >= evidence.slowThresholdMs && !paused.has(request));
      return [
        ...pauses.map((pause) => pauseIncident(pause, deadlinesAfter(pause))),
        ...starvedRuns(slow, index, reports).map(starvedIncident),
      ];
    });
    return {
      claims: [{ strength: Strength.named, items: drafts.flatMap(({ requests, events }) => [...requests, ...events]) }],
      incidents: () => drafts,
    };
  },
};

function pauseIncident({ start, end, requests, waitedFor, isCertain }: Pause, events: LogEvent[]): Draft {
  const length = formatDuration(end - start);
  const other = waitedFor.length === 0 || waitedFor.includes('etcd') ? 'etcd' : listOf(waitedFor);
  const failed =
    events.some(({ match }) => match.failure?.failurePolicy === 'Fail') || requests.some(({ status }) => status >= 500);
  const sign = `${plural(requests.length, 'request')} stopped at one moment and went on at another, and the apiserver logged nothing and began no request in between`;
  const settling = other === 'etcd' ? "etcd's own request times" : "The webhook's own response times";
  return draftOf({
    kind: 'apiserver-stall',
    subject: APISERVER,
    severity: failed ? 'error' : 'warning',
    title: `${isCertain ? 'The apiserver itself' : `The apiserver, or else ${other},`} stood still for ${length}: ${whoAsked(requests)} waited`,
    why: isCertain
      ? `The apiserver, and not ${listOf(waitedFor, 3, 'or')}: ${sign}.`
      : `More likely the apiserver than ${other}, but the log cannot tell: ${sign}. ${settling}, or a gap in the apiserver's metrics, would settle it.`,
    count: requests.length,
    weight: secondsWaited(requests),
    confidence: isCertain ? 'certain' : 'likely',
    cause: 'paused',
    ongoing: false,
    best: requests[0],
    requests,
    events,
  });
}

function starvedIncident(requests: Request[]): Draft {
  const { start, end } = spanOf(requests);
  const best = maxBy(requests, ({ duration }) => duration);
  return draftOf({
    kind: 'apiserver-stall',
    subject: APISERVER,
    severity: 'warning',
    title: `The apiserver was likely starved of CPU for ${formatDuration(end - start)}: ${whoAsked(requests)} took up to ${formatDuration(best.duration)}`,
    why: 'The apiserver, and not etcd or a webhook: the time is spread over unrelated steps, and requests began and ended only in short slices 100 ms or more apart, as under a CPU limit.',
    count: requests.length,
    weight: secondsWaited(requests),
    confidence: 'likely',
    cause: 'cpu',
    best,
    requests,
  });
}
