// The messages of `pod-failed` for a pod whose containers have started.
import type { Check } from '../advice';
import { DAEMON_SETS, DESCRIBE_POD, NODES } from '../checks';
import { LINKS } from '../links';
import type { MessageDefinition } from '../message';
import { klog, podSyncError } from '../samples';

const LAST_RUN: Check = {
  purpose: "Read what the container's last run printed.",
  command: 'kubectl -n {namespace} logs {pod} --all-containers --ignore-errors --previous --tail=100',
};

const PROBE_ADVICE = {
  causes: [
    "The probe's path or port is wrong.",
    'The application is slow, short of CPU, or waits for something that is down.',
  ],
  checks: [
    DESCRIBE_POD,
    { purpose: "Read the container's log.", command: 'kubectl -n {namespace} logs {pod} --all-containers --tail=100' },
  ],
  link: LINKS.probes,
};

export const POD_RUNNING: MessageDefinition[] = [
  {
    id: 'crash-loop',
    title: 'A container keeps crashing',
    headline: '{who} is in a crash loop[: container {container} keeps exiting]',
    pattern: /[Bb]ack-off (?:\S{1,12} )?restarting failed container(?:[= ](?<container>[a-z\d-]{1,63}))?/,
    atInfo: 'always',
    harm: 'brief',
    lastsAfterMs: 40_000,
    cause: 'crash-loop',
    meaning:
      "The container exits, and the kubelet waits longer before each restart. Why it exits is in the container's own log, not the kubelet's.",
    harmless: 'Once or twice, while something that it needs is still starting.',
    causes: [
      'The application fails on its configuration or on a dependency.',
      'It is killed for memory or by its liveness probe.',
      'Its command ends, as that of a job would.',
    ],
    checks: [
      LAST_RUN,
      DESCRIBE_POD,
      {
        purpose: 'If the apiserver is down, find the container on its node, for crictl logs.',
        command: 'crictl ps -a --name {container}',
      },
    ],
    link: LINKS.podLifecycle,
    sample: podSyncError('CrashLoopBackOff', 'back-off 40s restarting failed container=cart'),
  },
  {
    id: 'probe-failed',
    title: 'A probe failed',
    headline: '{who} fails its {probeType} probe[: {reason}]',
    pattern:
      /(?:Probe (?:failed|errored)" (?:err=".{0,600}?" )?probeType="|\b(?=\w+ probe (?:for ".{1,400}?" )?(?:failed|errored)\b))(?<probe>Liveness|Readiness)(?:.{0,700}?(?:output=[<"]|failed \(\w+\): |(?<=probe )failed: )(?<error>[^]{0,600}?)(?:"?$|\n >))?/,
    atInfo: 'always',
    harm: 'brief',
    cause: 'probe',
    meaning:
      'While its readiness probe fails, a pod gets no traffic from its Services. A liveness probe that keeps failing restarts the container.',
    harmless: 'While the container starts or stops, or once in a while.',
    ...PROBE_ADVICE,
    sample: klog(
      'I',
      'prober.go',
      '"Probe failed" probeType="Readiness" pod="shop/cart" probeResult="failure" output="HTTP probe failed with statuscode: 503"',
    ),
  },
  {
    id: 'startup-probe-failed',
    title: 'A container has not started yet',
    headline: '{who} fails its startup probe[: {reason}]',
    pattern:
      /(?:Probe failed" probeType="|\b(?=Startup probe (?:for ".{1,400}?" )?failed))(?<probe>Startup)(?:.{0,700}?(?:output=[<"]|failed(?: \(\w+\))?: )(?<error>[^]{0,600}?)(?:"?$|\n >))?/,
    atInfo: 'always',
    harm: 'brief',
    lastsAfterMs: 180_000,
    cause: 'probe',
    meaning: 'A startup probe fails until the application is up. If it runs out of tries, the container is restarted.',
    harmless: 'For as long as the application usually takes to start.',
    ...PROBE_ADVICE,
    sample: klog(
      'I',
      'prober.go',
      '"Probe failed" probeType="Startup" pod="shop/cart" probeResult="failure" output="connection refused"',
    ),
  },
  {
    id: 'probe-restart',
    title: 'A container is restarted by its probe',
    pattern: /[Cc]ontainer \S{1,63} failed (?<probe>liveness|startup) probe/,
    atInfo: 'always',
    harm: 'real',
    cause: 'probe',
    tags: ['probe-restart'],
    meaning: 'The probe failed too often in a row, so the kubelet kills the container. It did not exit by itself.',
    ...PROBE_ADVICE,
    sample: klog(
      'I',
      'kuberuntime_manager.go',
      '"Message for Container of pod" pod="shop/cart" containerMessage="Container cart failed liveness probe, will be restarted"',
    ),
  },
  {
    id: 'container-out-of-memory',
    title: 'A container was killed for memory',
    headline: '{who} was killed for running out of memory[: process {process}]',
    pattern:
      /[Rr]eason"?[:=] ?"?OOMKilled|TaskOOM event|Memory cgroup out of memory: Kill(?:ed)? process \d+ \((?<process>[^)]{1,40})\)/,
    overrides: ['crash-loop'],
    atInfo: 'always',
    harm: 'real',
    cause: 'oom',
    meaning: 'The container reached its memory limit, and the kernel killed a process in it.',
    causes: [
      'The limit is too low for the load.',
      'The application leaks memory, or sizes its heap without regard to the limit.',
    ],
    checks: [
      DESCRIBE_POD,
      { purpose: 'On the node, see what the kernel killed.', command: 'journalctl -k --grep=oom' },
    ],
    link: LINKS.memory,
    sample: 'Memory cgroup out of memory: Killed process 4242 (java) total-vm:900kB',
  },
  {
    id: 'pod-evicted',
    title: 'A pod was evicted',
    headline: '{who} was evicted[: {why}]',
    pattern: /[Ee]viction manager: pod (?:\S+ )?is evicted successfully|reason="Evicted" message="(?<why>[^".]{1,200})/,
    atInfo: 'always',
    harm: 'real',
    cause: 'evicted',
    meaning:
      'The kubelet ended the pod to free memory, disk or process ids, or because the pod used more local storage than its limit.',
    checks: [DESCRIBE_POD, NODES],
    link: LINKS.eviction,
    sample: klog('I', 'eviction_manager.go', '"Eviction manager: pod is evicted successfully" pod="shop/cart"'),
  },
  {
    id: 'pod-network-not-removed',
    title: "A pod's network could not be removed",
    headline: '{who} cannot be stopped, as the CNI plugin fails: {reason}',
    pattern: /failed to destroy network for (?:pod )?sandbox|failed to teardown pod/,
    overrides: ['pod-stop-failed'],
    harm: 'brief',
    routineAt: 'start-or-stop',
    cause: 'stop',
    meaning: 'The CNI plugin returned an error, so the pod stays Terminating, or cannot get a new sandbox.',
    causes: [
      "The network add-on's agent is down, or its credentials have expired.",
      'The add-on was removed, and its configuration was left on the node.',
    ],
    checks: [DAEMON_SETS, DESCRIBE_POD],
    link: LINKS.cni,
    sample: klog(
      'E',
      'log.go',
      '"StopPodSandbox from runtime service failed" err="failed to destroy network for sandbox"',
    ),
  },
  {
    id: 'pod-stop-failed',
    title: 'A pod could not be stopped',
    headline: '{who} cannot be stopped by the container runtime',
    pattern:
      /Failed to stop sandbox|KillPodSandboxError|KillContainerError|killPodWithSyncResult failed|Kill container failed/,
    general: true,
    overrides: ['pod-sync-failed'],
    harm: 'brief',
    routineAt: 'start-or-stop',
    cause: 'stop',
    meaning:
      "The runtime did not stop a container or the sandbox, so the pod stays Terminating. The runtime's error beside it says why.",
    checks: [DESCRIBE_POD],
    link: LINKS.crictl,
    sample: klog(
      'E',
      'kuberuntime_manager.go',
      '"Failed to stop sandbox" podSandboxID={"Type":"containerd","ID":"ab12"}',
    ),
  },
  {
    id: 'volume-not-removed',
    title: 'A volume could not be unmounted',
    headline: '{who} cannot unmount volume {volume}: {reason}',
    pattern:
      /(?:UnmountVolume\.\w{1,30}|UnmountDevice|DetachVolume\.Detach) failed for volume "(?<volume>[^"]{1,253})"/,
    harm: 'brief',
    lastsAfterMs: 60_000,
    cause: 'stop',
    meaning: 'The pod stays Terminating, and the volume cannot move to another node, until this succeeds.',
    harmless: 'If it succeeds on a retry.',
    checks: [{ purpose: 'See where each volume is attached.', command: 'kubectl get volumeattachments' }],
    link: LINKS.volumes,
    sample: klog(
      'E',
      'nestedpendingoperations.go',
      'Error: UnmountVolume.TearDown failed for volume "data" : device or resource busy',
    ),
  },
  {
    id: 'pod-sync-failed',
    title: 'A pod could not be started or stopped',
    headline: '{who} cannot run: {reason}',
    pattern: /Error syncing pod/,
    general: true,
    harm: 'brief',
    routineAt: 'start-or-stop',
    cause: 'config',
    meaning: 'The kubelet will try this pod again. The end of the error says why it failed.',
    harmless: 'If the pod runs soon afterwards.',
    sample: klog(
      'E',
      'pod_workers.go',
      '"Error syncing pod, skipping" err="failed to ensure that the pod cgroups exist" pod="shop/cart"',
    ),
  },
];
