import { headlineOf } from '../../catalogue/headline';
import { KINDS } from '../../catalogue/kinds';
import { hasTag } from '../../catalogue/message';
import { maskValues } from '../../catalogue/shape';
import { labelOf, partsOf, workloadOf, type Subject } from '../../catalogue/subject';
import { groupBy, maxBy } from '../../util/collections';
import { bursts, burstsBy, byStart, IntervalIndex, spanOf, type Interval } from '../../util/intervals';
import { attemptsIn, rhythmicBursts } from '../../util/rhythm';
import { howOften } from '../../util/wording';
import { courseOf, severityOf } from '../course';
import type { Draft } from '../draft';
import { SEVERITY_RANK, type LogEvent } from '../incident';
import { burstIncident, mostTelling } from './messageBursts';
import type { Rule } from './rule';

const { burstGapMs } = KINDS['pod-failed'];
/** Probes run every few seconds, so failures further apart than this had successes between them. */
const PROBE_GAP_MS = 45_000;
/** By default the kubelet restarts a container after this many failed probes in a row. */
const FAILURES_TO_RESTART = 3;
/** The runtime's own error comes within this of the kubelet's line that names the pod. */
const SAME_ATTEMPT_MS = 2000;
/** The kubelet waits this long before it first tries again. */
const FIRST_BACK_OFF_MS = 10_000;
/** The same sandbox error in this many workloads is one fault. */
const SHARED_BY = 3;
/** The causes that keep a pod's containers from starting. */
const BEFORE_START = new Set(['image-pull', 'config', 'volume', 'sandbox']);

/** The messages of one pod that fails in one way. */
interface Run extends Interval {
  pod: Subject | undefined;
  events: LogEvent[];
  best: LogEvent;
}

interface Failure extends Run {
  severity: Draft['severity'];
  ongoing: boolean;
}

/** The lines that say that a pod was placed or has started, by its name. */
type Successes = Record<'placed' | 'started', Map<string | undefined, LogEvent[]>>;

/** One incident for each pod and cause. Replicas that fail together are one incident. */
export const podFailed: Rule = {
  kinds: ['pod-failed'],
  phase: 'symptoms',
  detect: ({ events }) => ({
    claims: [],
    incidents() {
      const successes = { placed: byPod(events('pod-placed')), started: byPod(events('pod-started')) };
      const failures = failuresIn(events('pod-failed'), [...events('pod-added'), ...events('pod-deleted')]).map(
        (failure) => judged(failure, successes),
      );
      const isOfNode = sharedSandboxFaults(failures);
      const keyOf = (failure: Failure): unknown => {
        const { pod, best, severity } = failure;
        if (isOfNode(failure)) return sandboxKey(failure);
        return pod ? `${workloadOf(pod.name)} ${best.match.entry?.cause} ${severity === 'info'}` : best;
      };
      return burstsBy(failures, keyOf, burstGapMs).flatMap(incidentOf);
    },
  }),
};

function byPod(events: LogEvent[]): Map<string | undefined, LogEvent[]> {
  return groupBy(events, ({ match }) => match.subject?.name);
}

/** Sandboxes fail on the node, not in the pod. Where those of several workloads fail alike, that is one fault. */
function sharedSandboxFaults(failures: Failure[]): (failure: Failure) => boolean {
  const alike = groupBy(
    failures.filter(({ best }) => best.match.entry?.cause === 'sandbox'),
    sandboxKey,
  );
  const shared = new Set([...alike.values()].filter((group) => workloadsOf(group).size >= SHARED_BY).flat());
  return (failure) => shared.has(failure);
}

function sandboxKey({ best }: Failure): string {
  return `${best.writer} ${maskValues(best.match.error?.reason ?? '')}`;
}

function workloadsOf(failures: Failure[]): Set<string> {
  return new Set(failures.flatMap(({ pod }) => (pod ? workloadOf(pod.name) : [])));
}

/** The step of a pod's life that failed. Probes, kills and back-offs are all about a container that has started. */
function stepOf({ match }: LogEvent): string | undefined {
  const cause = match.entry?.cause;
  return cause === 'probe' || cause === 'oom' ? 'crash-loop' : cause;
}

function failuresIn(events: LogEvent[], markers: LogEvent[]): Run[] {
  // Some messages give a pod's name without its namespace.
  const fullNames = new Map<string, Subject>();
  for (const {
    match: { subject },
  } of [...markers, ...events])
    if (subject?.name.includes('/')) fullNames.set(partsOf(subject).name, subject);
  const podOf = ({ match: { subject } }: LogEvent): Subject | undefined =>
    subject?.type === 'node' ? undefined : subject && (fullNames.get(subject.name) ?? subject);

  const named = new IntervalIndex(events.filter(podOf));
  const ownerOf = (event: LogEvent): LogEvent | undefined => {
    const near = named.touching(event.start - SAME_ATTEMPT_MS, event.start + SAME_ATTEMPT_MS);
    const alike = near.filter((other) => stepOf(other) === stepOf(event));
    return alike.length > 0 ? maxBy(alike, ({ start }) => -Math.abs(start - event.start)) : undefined;
  };
  const pods = new Map(events.map((event) => [event, podOf(event) ?? podOf(ownerOf(event) ?? event)]));
  const keyOf = (event: LogEvent): string => `${stepOf(event)} ${pods.get(event)?.name ?? ''}`;
  return burstsBy(events, keyOf, burstGapMs)
    .flatMap((burst) => (burst.every(isProbe) ? rhythmicBursts(burst, PROBE_GAP_MS) : [burst]))
    .map((burst) => {
      const best = bestOf(burst);
      return { ...spanOf(burst), pod: pods.get(best), events: burst, best };
    });
}

/** A failure is over once the log shows that the pod got past the step that failed. */
function judged(run: Run, { placed, started }: Successes): Failure {
  const { pod, events, best, start, end } = run;
  const cause = best.match.entry?.cause ?? '';
  const course = courseOf(events, best, burstGapMs);
  const successes = cause === 'unschedulable' ? placed : BEFORE_START.has(cause) ? started : undefined;
  if (pod && successes?.get(pod.name)?.findLast((success) => success.start > end))
    return {
      ...run,
      severity: course.lasted ? severityOf(best, { ...course, ongoing: false }) : 'info',
      ongoing: false,
    };
  // A back-off is logged only now and then, so one that outlasts its first wait at the end of a log is enough.
  const isRetried =
    course.ongoing && end - start > FIRST_BACK_OFF_MS && (cause === 'crash-loop' || cause === 'image-pull');
  return {
    ...run,
    severity: severityOf(best, { ...course, prominent: course.prominent || isRetried }),
    ongoing: course.ongoing,
  };
}

function isProbe({ match }: LogEvent): boolean {
  return match.entry?.cause === 'probe';
}

/** A crash loop is blamed on memory or a probe only where the log shows that they ended the container. */
function bestOf(events: LogEvent[]): LogEvent {
  const killed = events.find(({ match }) => match.entry?.cause === 'oom');
  if (killed) return killed;
  const others = events.filter((event) => !isProbe(event));
  return restartingProbe(events) ?? mostTelling(others.length > 0 ? others : events);
}

/** The failed probe that made the kubelet restart the container, if one did. */
function restartingProbe(events: LogEvent[]): LogEvent | undefined {
  const restart = events.find(({ match }) => hasTag(match.entry, 'probe-restart'));
  const fatal = events.filter(
    (event) =>
      /^(?:liveness|startup)$/i.test(event.match.values.probe ?? '') && !hasTag(event.match.entry, 'probe-restart'),
  );
  if (restart) return fatal.findLast(({ start }) => start <= restart.start) ?? restart;
  if (events.every(isProbe)) return undefined;
  return bursts(fatal, PROBE_GAP_MS).find((run) => attemptsIn(run) >= FAILURES_TO_RESTART)?.[0];
}

function incidentOf(failures: Failure[]): Draft[] {
  const worst = maxBy(
    failures,
    ({ severity, best }) => Number(!best.match.entry?.general) - 2 * SEVERITY_RANK[severity],
  );
  const { best, pod } = worst;
  const events = failures.flatMap((failure) => failure.events).sort(byStart);
  const podCount = new Set(failures.map((failure) => failure.pod?.name)).size;
  const workloadCount = workloadsOf(failures).size;
  const { node } = best.program;
  let subject = pod;
  if (workloadCount > 1) subject = node ? { type: 'node', name: node } : undefined;
  else if (pod && podCount > 1) subject = { type: 'workload', name: workloadOf(pod.name) };
  const who =
    workloadCount > 1
      ? `Each of ${podCount} pods${node ? ` on node ${node}` : ''}`
      : subject
        ? labelOf(subject) + (podCount > 1 ? ` (${podCount} pods)` : '')
        : 'A pod';
  const isRestarted =
    isProbe(best) &&
    worst.events.some(({ match }) => match.entry?.cause === 'crash-loop' || hasTag(match.entry, 'probe-restart'));
  // Each attempt is logged by several layers, so only one source line is counted.
  const attempts = maxBy(
    [...groupBy(events, (event) => event.match.shape.slice(0, 20)).values()],
    (lines) => lines.length,
  );
  const image = worst.events.find(({ match }) => match.subject && match.values.image)?.match.values.image;
  const probe = best.match.values.probe?.toLowerCase();
  const headline = isRestarted
    ? `${who} is restarted because its ${probe} probe fails${hasTag(best.match.entry, 'probe-restart') ? '' : `: ${best.match.error?.reason}`}`
    : // The runtime's error often starts with the image again.
      headlineOf(best, { who, image, probeType: probe }).replace(/ (\S+): \1:/, ' $1:');
  return burstIncident('pod-failed', events, {
    best,
    subject,
    title: headline + howOften(attempts, stepOf(best) === 'crash-loop' ? 'logged ' : ''),
    severity: isRestarted && worst.severity === 'info' ? 'warning' : worst.severity,
    count: attempts.length,
    ongoing: failures.some((failure) => failure.ongoing),
  });
}
