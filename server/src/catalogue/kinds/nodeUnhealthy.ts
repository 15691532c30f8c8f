import { DESCRIBE_NODE, NODES } from '../checks';
import { defineKind, type IncidentFacts } from '../kind';
import { LINKS } from '../links';
import { NODE_RESOURCES } from '../messages/nodeResources';
import { NODE_RUNTIME } from '../messages/nodeRuntime';
import { NODE_STATUS } from '../messages/nodeStatus';
import { accompanies, CUT_OFF, inSameProgram, isAbout } from '../possibleCauses';

const CAUSES: Record<string, string> = {
  'not-ready': 'not ready',
  unregistered: 'not registered',
  network: 'no pod network',
  runtime: 'container runtime',
  pressure: 'short of resources',
  proxy: 'Service rules',
};

/** The pods of the usual network add-ons. */
const CNI_POD =
  /\/(?:calico-node|(?:kube-)?flannel|canal|cilium|weave-net|aws-node|kindnet|antrea-agent|ovnkube-node|kube-router)/;

export default defineKind({
  id: 'node-unhealthy',
  label: 'unhealthy node',
  summary: 'A node is not ready or short of resources, or its network, runtime or Service rules fail.',
  meaning: 'The node cannot run pods as it should, which affects every pod on it.',
  harmless: 'For the first minute of a new node.',
  checks: [DESCRIBE_NODE, NODES],
  link: LINKS.nodeStatus,
  cannotProve: "One node's log does not show whether other nodes have the same fault.",

  phrase: ({ worst }) => `an unhealthy node (${CAUSES[worst.cause ?? '']})`,
  phraseWithSubject: ({ worst }, name) =>
    worst.subject?.type === 'node' ? `node ${name} (${CAUSES[worst.cause ?? '']})` : '',
  causeCodes: Object.keys(CAUSES),
  readsError: true,
  subject: ({ match: { subject }, program: { node } }) =>
    subject?.type === 'node' ? subject : node ? { type: 'node', name: node } : undefined,
  unnamedSubject: 'The node',
  burstGapMs: 150_000,
  burstWeight: 100,
  burstKey: ({ match: { entry, subject }, program, writer }) =>
    `${entry?.cause} ${(subject?.type === 'node' ? subject.name : program.node) ?? writer}`,
  recursBy: ({ cause }) => cause,
  causedBy: {
    causes: [
      ...CUT_OFF.map((possible) => ({
        ...possible,
        when: (cause: IncidentFacts, effect: IncidentFacts, isQuoted: () => boolean) =>
          needsApiserver(effect) && possible.when?.(cause, effect, isQuoted) === true,
      })),
      { kind: 'node-unhealthy', when: explains, leadMs: 10_000, preferred: true },
      { kind: 'pod-failed', when: (pod, node) => isNeededBy(node, pod) && accompanies(pod, node) },
    ],
    lagMs: 60_000,
  },
  inheritsErrorSeverity: true,
  startUpEndsAt: 'process-ready',

  messages: [...NODE_STATUS, ...NODE_RUNTIME, ...NODE_RESOURCES],
});

/** A node that cannot reach the apiserver cannot register, and is given no network add-on. */
function needsApiserver({ cause }: IncidentFacts): boolean {
  return cause === 'unregistered' || cause === 'network';
}

function isNeededBy(node: IncidentFacts, pod: IncidentFacts): boolean {
  if (node.cause === 'unregistered') return isAbout(pod, 'kube-apiserver', 'etcd');
  return node.cause === 'network' && pod.cause !== 'sandbox' && CNI_POD.test(pod.subject?.name ?? '');
}

/** "Not ready" and "not registered" are outcomes. Another fault of the same node says why. */
function explains(fault: IncidentFacts, outcome: IncidentFacts): boolean {
  const isSameNode =
    inSameProgram(fault, outcome) || (fault.subject?.type === 'node' && fault.subject.name === outcome.subject?.name);
  const reasons =
    outcome.cause === 'not-ready' ? ['runtime', 'network'] : outcome.cause === 'unregistered' ? ['runtime'] : [];
  return isSameNode && reasons.includes(fault.cause ?? '') && accompanies(fault, outcome);
}
