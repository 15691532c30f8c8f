import {
  CERTIFICATE_DATES,
  ETCD_STATUS,
  journal,
  KUBELET_LOG,
  RUNTIME_ANSWERS,
  RUNTIME_LOG,
  WEBHOOK_CONFIGURATIONS,
} from '../checks';
import { defineKind, type IncidentFacts } from '../kind';
import { LINKS } from '../links';
import { hasTag } from '../message';
import { inSameProgram } from '../possibleCauses';
import { klog } from '../samples';

const failed = (error: string): string => klog('E', 'run.go', `"command failed" err=${JSON.stringify(error)}`);

/** How systemd starts a line about one of a node's services. */
const UNIT = String.raw`^(?<program>kubelet|k3s|rke2|k0s|containerd|crio|cri-docker|docker|etcd|kube-[a-z-]{1,20})[\w-]{0,12}\.service: `;

export default defineKind({
  id: 'process-exit',
  label: 'failed process',
  summary: 'A process gave up, or keeps failing to start.',
  meaning:
    'The process ended itself with an error. Whatever runs it will start it again, and it fails the same way until the cause is gone.',
  harmless: 'Once at start-up, if the next start succeeds.',
  checks: [
    { purpose: 'Read the end of the error: it is usually the flag, file or server at fault.' },
    {
      purpose: 'If it runs in a pod, read what its last run logged.',
      command: 'kubectl -n {namespace} logs {pod} --all-containers --ignore-errors --previous --tail=100',
    },
    {
      purpose: 'If it is a service of its host, read what it logged there.',
      command: 'journalctl -t {program} -n 100 --no-pager',
    },
  ],
  link: LINKS.debugCluster,
  cannotProve: 'The log shows only the first obstacle. There may be others behind it.',

  phrase: ({ worst }) => `${worst.subject?.name ?? 'a process'} exiting`,
  causeCodes: ['flag', 'config', 'swap', 'cgroup', 'runtime', 'hook', 'dns-loop', 'oom'],
  readsError: true,
  // Twice the longest back-off between restarts of a container.
  burstGapMs: 600_000,
  burstWeight: 150,
  isState: true,
  recursBy: ({ subject, event }) => `${subject?.name} ${event?.match.entry?.cause ?? event?.match.shape}`,
  causedBy: {
    causes: [
      {
        kind: 'etcd-error',
        when: (cause, exit, isQuoted) =>
          isQuoted() || (cause.best.program.file === exit.best.program.file && isUnexplained(exit)),
      },
      { kind: 'webhook-failed', when: (_cause, _exit, isQuoted) => isQuoted() },
      {
        kind: 'auth-failure',
        when: (cause, exit) =>
          inSameProgram(cause, exit) && (isUnexplained(exit) || cause.cause === 'own-cert-expired'),
      },
      { kind: 'api-missing', when: (cause, exit) => inSameProgram(cause, exit) && isUnexplained(exit) },
      { kind: 'apiserver-unreachable', when: (cause, exit) => inSameProgram(cause, exit) && isUnexplained(exit) },
    ],
    lagMs: 30_000,
  },

  messages: [
    {
      id: 'command-failed',
      title: 'The process gave up',
      headline: '{who} exits: {summary}',
      pattern:
        /^"?(?:command failed"|Failed to run kubelet"|problem running manager|(?:unable|Failed) to (?:start manager|run manager|create controller))|^Error: (?=failed to run Kubelet|.{0,200}?unknown flag)/,
      atInfo: 'never',
      harm: 'real',
      meaning: 'This is the last thing that the process writes before it exits with status 1.',
      sample: failed('open /etc/app/policy.yaml: no such file or directory'),
    },
    {
      id: 'unit-failed',
      title: 'A service failed',
      headline: '{who} fails, as systemd reports: {detail}',
      pattern: new RegExp(
        String.raw`${UNIT}(?<detail>[Mm]ain process exited, code=\w+, status=(?!0/|15/|143/)\S+|[Ss]tart operation timed out)`,
      ),
      harm: 'real',
      tags: ['from-supervisor'],
      meaning:
        "systemd saw the service end with an error, or never become ready. The service's own last lines say why.",
      sample: 'kubelet.service: Main process exited, code=exited, status=1/FAILURE',
      nearMiss: 'kubelet.service: Main process exited, code=exited, status=0/SUCCESS',
    },
    {
      id: 'unit-out-of-memory',
      title: 'A service was killed for lack of memory',
      headline: '{who} is killed for lack of memory',
      pattern: new RegExp(`${UNIT}Failed with result 'oom-kill'`),
      harm: 'real',
      cause: 'oom',
      tags: ['from-supervisor'],
      meaning: "The kernel ended the service, because the machine or the service's own limit ran out of memory.",
      checks: [journal("On the node, read the kernel's report of the kill.", '-k')],
      sample: "kubelet.service: Failed with result 'oom-kill'.",
    },
    {
      id: 'unknown-flag',
      title: 'A flag is not known',
      headline: '{who} exits on the unknown flag {flag}',
      pattern: /(?:unknown flag|flag provided but not defined): (?<flag>-[\w-]{1,80})/,
      overrides: ['command-failed'],
      atInfo: 'never',
      harm: 'real',
      cause: 'flag',
      meaning: 'This version does not have the flag. After an upgrade, that usually means that the flag was removed.',
      checks: [{ purpose: 'For a kubelet, find the files that set its flags.', command: 'systemctl cat kubelet' }],
      link: LINKS.kubeadm,
      sample: failed('failed to parse kubelet flag: unknown flag: --network-plugin'),
    },
    {
      id: 'kubelet-not-configured',
      title: 'The kubelet has no configuration',
      headline: 'kubelet exits, as its configuration file does not exist: {reason}',
      pattern: /failed to load (?<program>kubelet) config file.{0,800}?no such file or directory/i,
      overrides: ['command-failed'],
      harm: 'brief',
      cause: 'config',
      meaning: 'kubeadm writes this file during init or join. Until then the kubelet restarts every few seconds.',
      harmless: 'Before kubeadm init or kubeadm join has run on the node.',
      link: LINKS.kubeadm,
      sample: failed(
        'failed to load kubelet config file, path: /var/lib/kubelet/config.yaml, error: open /var/lib/kubelet/config.yaml: no such file or directory',
      ),
    },
    {
      id: 'swap-on',
      title: 'Swap is on',
      headline: 'kubelet exits because swap is on',
      pattern: /[Rr]unning with swap on is not supported/,
      overrides: ['command-failed'],
      atInfo: 'never',
      harm: 'real',
      cause: 'swap',
      meaning: 'By default the kubelet refuses to run with swap. Turn swap off, or set failSwapOn to false.',
      causes: ['A swap entry in /etc/fstab came back with a reboot.'],
      checks: [{ purpose: 'On the node, list the swap devices.', command: 'swapon --show' }],
      link: LINKS.swap,
      sample: failed('failed to run Kubelet: running with swap on is not supported, please disable swap'),
    },
    {
      id: 'cgroup-driver-mismatch',
      title: 'The cgroup drivers differ',
      headline: "kubelet exits because its cgroup driver is {own} and the runtime's is {other}",
      pattern:
        /(?<program>kubelet) cgroup driver: "(?<own>\w+)" is different from docker cgroup driver: "(?<other>\w+)"/,
      overrides: ['command-failed'],
      harm: 'real',
      cause: 'cgroup',
      meaning: 'The kubelet and the container runtime must use the same cgroup driver.',
      checks: [{ purpose: "On the node, read the runtime's driver.", command: 'docker info' }],
      link: LINKS.runtimes,
      sample: failed(
        'misconfiguration: kubelet cgroup driver: "systemd" is different from docker cgroup driver: "cgroupfs"',
      ),
    },
    {
      id: 'runtime-unusable',
      title: 'The container runtime cannot be used',
      headline: '{who} exits because it cannot use the container runtime: {reason}',
      pattern: /validate (?:service connection|CRI v1 runtime API)|failed to get docker version/,
      overrides: ['command-failed'],
      atInfo: 'never',
      harm: 'real',
      cause: 'runtime',
      meaning: 'Nothing answers the CRI API at the configured socket.',
      causes: [
        'The runtime is not running, or the socket path is wrong.',
        'If the service is unknown: containerd has its CRI plugin disabled, or is too old.',
      ],
      checks: [RUNTIME_ANSWERS, RUNTIME_LOG],
      link: LINKS.runtimes,
      sample: failed('failed to run Kubelet: validate service connection: unknown service runtime.v1.RuntimeService'),
    },
    {
      id: 'post-start-hook-failed',
      title: 'Start-up was aborted',
      headline: '{who} exits because its post-start hook {hook} failed: {reason}',
      pattern: /PostStartHook "?(?<hook>[^\s"]+)"? failed/,
      harm: 'real',
      cause: 'hook',
      meaning: 'A step that must finish at start-up did not, so the apiserver exits.',
      causes: ['etcd is slow or unreachable.', 'A webhook blocks the objects that the apiserver creates at start-up.'],
      checks: [ETCD_STATUS, WEBHOOK_CONFIGURATIONS],
      link: LINKS.healthChecks,
      sample: klog('F', 'hooks.go', 'PostStartHook "rbac/bootstrap-roles" failed: timed out waiting for the condition'),
    },
    {
      id: 'dns-loop',
      title: 'CoreDNS forwards to itself',
      headline: 'CoreDNS exits because it found a forwarding loop: its upstream resolver leads back to itself',
      pattern: /plugin\/loop: (?:Loop \(|Seen |Forwarding loop detected)/,
      harm: 'real',
      cause: 'dns-loop',
      meaning: 'CoreDNS sent a test query upstream and received it again. It exits, so the cluster has no DNS.',
      causes: [
        "The node's resolv.conf names a local stub such as 127.0.0.53, and the kubelet passes it on to CoreDNS.",
      ],
      checks: [
        {
          purpose: 'Read the forward line of the Corefile.',
          command: 'kubectl -n kube-system get configmap coredns -o yaml',
        },
      ],
      link: 'https://coredns.io/plugins/loop#troubleshooting',
      sample: '[FATAL] plugin/loop: Loop (127.0.0.1:40000 -> :53) detected for zone "."',
    },
    {
      id: 'minikube-failed',
      title: 'minikube gave up',
      headline: 'minikube exits with {code}: {summary}',
      pattern: /Exiting due to (?<code>[A-Z][A-Z\d_]{2,60}): (?<error>[^]{1,2000})/,
      atInfo: 'never',
      harm: 'real',
      meaning: 'The minikube command failed. The code names the step, and the end of the error the reason.',
      checks: [{ purpose: 'See which parts of the cluster run.', command: 'minikube status' }],
      link: 'https://minikube.sigs.k8s.io/docs/handbook/troubleshooting/',
      sample: klog('W', 'out.go', 'X Exiting due to GUEST_START: wait for node: timed out'),
    },
    {
      id: 'kubeadm-failed',
      title: 'kubeadm gave up',
      headline: 'kubeadm fails in phase {phase}: {summary}',
      pattern:
        /^(?:error: )?error execution phase (?<phase>[\w/-]{1,80}): (?:\[preflight\] Some fatal errors occurred:\s*)?(?<error>[^]{1,2000})/,
      overrides: ['runtime-unusable'],
      harm: 'real',
      meaning: 'kubeadm stopped at this phase, and left the node partly set up.',
      checks: [KUBELET_LOG, RUNTIME_ANSWERS, CERTIFICATE_DATES],
      link: LINKS.kubeadm,
      sample: "error execution phase wait-control-plane: couldn't initialize a Kubernetes cluster",
    },
  ],
});

/** Whether the process only says that it waited in vain, or says nothing. Then what it was waiting for is the cause. */
function isUnexplained({ cause, event }: IncidentFacts): boolean {
  const { entry, error } = event?.match ?? {};
  return (
    cause === 'timeout' ||
    hasTag(entry, 'from-supervisor') ||
    /timed out waiting|caches? to sync/.test(error?.summary ?? '')
  );
}
