// The messages of `node-unhealthy` about the container runtime.
import { NODES, RUNTIME_ANSWERS, RUNTIME_LOG } from '../checks';
import { LINKS } from '../links';
import type { MessageDefinition } from '../message';
import { klog } from '../samples';

const RUNTIME = { cause: 'runtime', checks: [RUNTIME_ANSWERS, RUNTIME_LOG, NODES], link: LINKS.crictl };

export const NODE_RUNTIME: MessageDefinition[] = [
  {
    id: 'pleg-stuck',
    ...RUNTIME,
    title: 'The container runtime is stuck',
    headline: '{who} has a stuck container runtime: PLEG is not healthy[, last active {age} ago]',
    pattern: /pleg was last seen active (?:(?<age>(?:\d+[hm])+)[\d.]+s)?/,
    overrides: ['runtime-starting', 'node-not-ready'],
    atInfo: 'always',
    harm: 'real',
    meaning: 'The kubelet has not been able to list containers for three minutes, and the node is NotReady.',
    causes: ['The runtime hangs on a container or a mount.', 'The node is overloaded.'],
    sample: klog(
      'E',
      'kubelet.go',
      '"Skipping pod synchronization" err="PLEG is not healthy: pleg was last seen active 3m5s ago"',
    ),
  },
  {
    id: 'runtime-starting',
    ...RUNTIME,
    title: 'The kubelet is waiting for the container runtime',
    headline: '{who} starts no pods, as its container runtime has not come up',
    pattern: /pleg has yet to be successful|container runtime status check may not have completed yet/,
    overrides: ['node-not-ready', 'network-not-ready'],
    atInfo: 'always',
    harm: 'real',
    routineForMs: 60_000,
    meaning: 'The kubelet starts no pods until it has heard from the container runtime.',
    harmless: 'For the first seconds after the kubelet starts.',
    sample: klog(
      'E',
      'kubelet.go',
      '"Skipping pod synchronization" err="PLEG is not healthy: pleg has yet to be successful"',
    ),
  },
  {
    id: 'runtime-down',
    ...RUNTIME,
    title: 'The container runtime is down',
    headline: '{who} cannot use its container runtime: {reason}',
    pattern:
      /container runtime is down|Container runtime (?:sanity check failed|not ready)|GenericPLEG: Unable to retrieve pods|(?:from (?:runtime|image) service failed|Failed to list pod sandboxes|getKubeletContainers failed|ListPodSandbox failed).{0,200}?(?:code = (?:Unavailable|ResourceExhausted)|Cannot connect to the Docker daemon)/,
    overrides: ['runtime-pull-failed', 'container-start-failed', 'sandbox-failed'],
    atInfo: 'always',
    harm: 'real',
    routineAt: 'start-or-stop',
    meaning: 'The kubelet gets no usable answer from the runtime, so it can neither start pods nor see their state.',
    harmless: 'For a few seconds while the runtime restarts.',
    causes: [
      'The runtime has stopped or crashed.',
      'If the message is too large: dead containers have piled up on the node.',
    ],
    sample: klog('E', 'kubelet.go', '"Skipping pod synchronization" err="container runtime is down"'),
  },
  {
    id: 'runtime-timeout',
    ...RUNTIME,
    title: 'The container runtime does not answer in time',
    headline: '{who} has a container runtime that does not answer {call} in time',
    pattern:
      /\b(?<call>StopPodSandbox|RemovePodSandbox|ListPodSandbox|PodSandboxStatus|StopContainer|RemoveContainer|ListContainers|ContainerStatus|Status|Version) (?:with filter |"\w{1,64}" )?from runtime service failed.{0,40}?code = DeadlineExceeded/,
    harm: 'brief',
    meaning: "A call to the runtime ran into the kubelet's timeout, two minutes by default.",
    causes: ['A container is stuck on a dead mount or device.', "The node's disk is overloaded."],
    sample: klog(
      'E',
      'log.go',
      '"StopContainer from runtime service failed" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"',
    ),
  },
  {
    id: 'sandbox-image-failed',
    title: 'The sandbox image cannot be pulled',
    headline: '{who} cannot pull its sandbox image {image}, so no pod can start: {reason}',
    pattern: /(?:failed to get sandbox image|failed pulling image) "(?<image>[^"]{1,300})"/,
    overrides: ['sandbox-failed', 'runtime-pull-failed'],
    harm: 'real',
    cause: 'runtime',
    meaning: 'Every pod needs the pause image, the static pods of the control plane included.',
    causes: [
      'The node cannot reach the registry.',
      "The runtime's own setting for the sandbox image names a registry that is not the cluster's.",
    ],
    checks: [{ purpose: 'On the node, see which sandbox image the runtime wants.', command: 'crictl info' }],
    link: LINKS.runtimes,
    sample: klog(
      'E',
      'log.go',
      '"RunPodSandbox from runtime service failed" err="failed to get sandbox image \\"pause:3.9\\": not found"',
    ),
  },
];
