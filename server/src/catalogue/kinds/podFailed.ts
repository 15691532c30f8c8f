import { DESCRIBE_POD, WARNING_EVENTS } from '../checks';
import { defineKind, type IncidentFacts } from '../kind';
import { LINKS } from '../links';
import { POD_RUNNING } from '../messages/podRunning';
import { POD_STARTING } from '../messages/podStarting';
import { accompanies, isAbout } from '../possibleCauses';
import { workloadOf } from '../subject';

/** Each cause, and how the verdict names it in passing. */
const CAUSES: Record<string, string> = {
  'crash-loop': 'crash loop',
  'image-pull': 'image pull',
  config: 'cannot start',
  volume: 'volume',
  probe: 'failing probe',
  oom: 'out of memory',
  sandbox: 'no sandbox',
  unschedulable: 'fits no node',
  evicted: 'evicted',
  quota: 'over quota',
  rejected: 'rejected',
  stop: 'cannot stop',
};

const LONGEST_BACK_OFF_MS = 300_000;

export default defineKind({
  id: 'pod-failed',
  label: 'failing pod',
  summary: 'A pod cannot be created, placed or started, or does not keep running.',
  meaning: 'A pod is not running as it should, so its workload has fewer replicas than it asks for.',
  harmless: 'For a short while as the pod or its node starts.',
  checks: [DESCRIBE_POD, WARNING_EVENTS],
  link: LINKS.debugPods,
  cannotProve: "The kubelet logs a pod's failures but not its successes, and does not log what a container prints.",

  phrase: ({ worst }) => `a failing pod (${CAUSES[worst.cause ?? '']})`,
  phraseWithSubject: ({ worst: { subject, cause } }, name) =>
    subject?.type === 'process' ? '' : `${subject?.type} ${name} (${CAUSES[cause ?? '']})`,
  causeCodes: Object.keys(CAUSES),
  readsError: true,
  burstGapMs: 2 * LONGEST_BACK_OFF_MS,
  burstWeight: 60,
  recursBy: ({ subject, cause }) => `${subject && subject.type !== 'process' ? workloadOf(subject.name) : ''} ${cause}`,
  causedBy: {
    causes: [
      { kind: 'process-exit', when: isItsContainer, lagMs: LONGEST_BACK_OFF_MS, preferred: true },
      { kind: 'panic', when: isItsContainer, lagMs: LONGEST_BACK_OFF_MS, preferred: true },
      { kind: 'pod-failed', when: (cause, effect) => dependsOn(effect, cause) && accompanies(cause, effect) },
      { kind: 'node-unhealthy', when: followsFromNode },
    ],
    lagMs: 60_000,
  },
  inheritsErrorSeverity: true,
  startUpEndsAt: 'process-ready',

  messages: [...POD_STARTING, ...POD_RUNNING],
});

/** Whether the process that exits is the container of the crash loop. */
function isItsContainer(exit: IncidentFacts, loop: IncidentFacts): boolean {
  const { name, pod } = exit.event?.program ?? {};
  if (loop.cause !== 'crash-loop' || !loop.subject) return false;
  if (pod) return workloadOf(pod) === workloadOf(loop.subject.name);
  return name !== undefined && name === loop.event?.match.values.container;
}

/** The apiserver cannot run without etcd, nor the rest of the control plane without the apiserver. */
function dependsOn(effect: IncidentFacts, cause: IncidentFacts): boolean {
  if (effect.cause !== 'crash-loop' && effect.cause !== 'probe') return false;
  if (isAbout(effect, 'kube-apiserver')) return isAbout(cause, 'etcd');
  return isAbout(effect, 'kube-controller-manager', 'kube-scheduler') && isAbout(cause, 'kube-apiserver');
}

function followsFromNode(node: IncidentFacts, pod: IncidentFacts): boolean {
  if (node.best.program.file !== pod.best.program.file) return false;
  if (pod.cause === 'evicted') return node.cause === 'pressure';
  const needsNode = pod.cause === 'sandbox' || pod.cause === 'stop';
  return needsNode && (node.cause === 'runtime' || node.cause === 'network') && accompanies(node, pod);
}
