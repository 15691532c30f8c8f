import { ETCD_STATUS, READYZ } from '../checks';
import { defineKind } from '../kind';
import { LINKS } from '../links';
import { accompanies, CUT_OFF, ETCD_ERROR, inSameProgram } from '../possibleCauses';
import { klog } from '../samples';

export default defineKind({
  id: 'not-ready',
  label: 'readiness failure',
  summary: 'A health check or a start-up step goes on failing.',
  meaning: 'The process runs, but a step that it needs has not succeeded, so it does not do its work.',
  harmless: 'For the first seconds of a start.',
  checks: [{ purpose: 'Read the errors just before the first of these: they usually say what it is waiting for.' }],
  link: LINKS.healthChecks,
  cannotProve: 'Checks that pass are not logged, so silence does not prove that it became ready.',

  phrase: ({ worst }) =>
    worst.event?.match.entry?.id === 'endpoints-reset'
      ? 'a flapping apiserver'
      : `${worst.subject?.name ?? 'a process'} not being ready`,
  readsError: true,
  burstGapMs: 150_000,
  burstWeight: 70,
  burstKey: ({ match, writer }) => `${match.entry?.id} ${match.values.socket ?? writer}`,
  recursBy: ({ event }) => event?.match.entry?.id,
  causedBy: {
    causes: [
      { ...ETCD_ERROR, when: accompanies },
      ...CUT_OFF,
      { kind: 'api-missing', when: inSameProgram },
      {
        kind: 'webhook-failed',
        when: (cause, effect) =>
          inSameProgram(cause, effect) && accompanies(cause, effect) && cause.event?.match.entry?.harm === 'real',
      },
    ],
    lagMs: 60_000,
  },

  messages: [
    {
      id: 'health-not-ready',
      title: 'A health check fails',
      headline: '{who} is not ready: its check {check} fails[: {reason}]',
      files: ['healthz.go'],
      pattern: /(?:\[-\]|healthz check )(?!etcd|shutdown)(?<check>[\w./-]{1,100}) failed: (?<error>.{0,600})/,
      general: true,
      atInfo: 'always',
      harm: 'brief',
      routineAt: 'start-or-stop',
      meaning:
        'The process reports itself as not ready, so it gets no traffic. If its liveness check fails too, the kubelet restarts it.',
      harmless: 'For the first seconds of a start.',
      causes: [
        'A resource cannot be listed, so an informer never syncs.',
        'A post-start hook waits for etcd or for admission.',
      ],
      checks: [READYZ],
      sample: '[-]poststarthook/example failed: not finished',
    },
    {
      id: 'kms-unhealthy',
      title: 'The KMS plugin is unhealthy',
      headline: '{who} is not ready, as its KMS plugin fails: {reason}',
      files: ['healthz.go'],
      pattern: /\[-\]kms-provider[\w-]{0,8} failed: (?<error>.{0,600})/,
      atInfo: 'always',
      harm: 'real',
      routineAt: 'start-or-stop',
      meaning:
        'The apiserver cannot use the key service that encrypts its data, so reads and writes of encrypted resources may fail.',
      causes: ['The plugin is down.', 'The key service cannot be reached, or denies access to the key.'],
      checks: [{ purpose: "Read the KMS plugin's own log." }, READYZ],
      link: LINKS.kms,
      sample: '[-]kms-providers failed: kms-provider-0: context deadline exceeded',
    },
    {
      id: 'cache-initializing',
      title: 'The watch cache is not ready yet',
      headline: "The apiserver's cache[ of {resource}] does not finish initializing",
      pattern: /(?:failed to list \*?(?<resource>[\w.]{1,80}): )?storage is \(re\)initializing/,
      quotable: 'harmless',
      harm: 'real',
      routineForMs: 60_000,
      meaning: 'The apiserver asks the client to retry while it fills the cache for this resource.',
      harmless: 'For some seconds after a start or a new CRD.',
      causes: ['An object cannot be decrypted or converted, so the list from etcd fails.'],
      checks: [{ purpose: 'Find "unexpected ListAndWatch error" in the apiserver\'s log.' }, ETCD_STATUS],
      sample: klog('E', 'sync.go', 'storage is (re)initializing'),
    },
    {
      id: 'cache-sync-failed',
      title: 'Caches did not sync',
      headline: '{who} gave up waiting for its caches to sync',
      pattern:
        /unable to sync caches|timed out waiting for (?:caches? to (?:sync|be synced))|failed to wait for \S{0,60} ?caches to sync/i,
      general: true,
      harm: 'real',
      routineAt: 'start-or-stop',
      meaning: 'A controller stopped waiting for its first list, and so is not running.',
      harmless: 'When the process is shutting down.',
      checks: [{ purpose: 'Read the list and watch errors before it.' }],
      sample: klog('E', 'shared_informer.go', 'unable to sync caches for garbage collector'),
    },
    {
      id: 'csi-driver-unreachable',
      title: 'The CSI driver does not answer',
      headline: 'The CSI driver does not answer on {socket}',
      files: ['connection.go'],
      pattern: /(?:Still connecting|Lost connection)(?: to |" address=")(?<socket>[\w:/.-]{1,200}\w)/,
      harm: 'brief',
      meaning:
        "A sidecar is waiting for the driver's socket in the same pod. Until it is there, no volume of this driver is provisioned, attached or registered.",
      harmless: 'For a few seconds while the pod starts.',
      causes: ["The driver's container is crashing.", 'The sidecar and the driver use different socket paths.'],
      checks: [
        { purpose: "Read the log of the driver's container in the same pod." },
        { purpose: 'See which drivers each node has.', command: 'kubectl get csinodes' },
      ],
      link: LINKS.volumes,
      sample: klog('W', 'connection.go', 'Still connecting to unix:///csi/csi.sock'),
    },
    {
      id: 'endpoints-reset',
      title: 'The list of apiserver addresses changed',
      headline: 'The endpoints of the kubernetes Service keep changing, so an apiserver is flapping',
      pattern: /Resetting endpoints for master service/,
      harm: 'brief',
      routineForMs: 120_000,
      effect:
        'An apiserver keeps leaving and rejoining the kubernetes Service, so calls from pods may fail or be cut off.',
      meaning: 'The kubernetes Service now points at the addresses shown.',
      harmless: 'Once whenever an apiserver starts or stops.',
      causes: [
        'An apiserver keeps restarting, or cannot renew its lease in etcd.',
        'The apiservers disagree on their addresses or port.',
      ],
      checks: [
        {
          purpose: 'See which apiservers are listed now.',
          command: 'kubectl -n default get endpointslices kubernetes',
        },
      ],
      sample: klog('W', 'lease.go', 'Resetting endpoints for master service "kubernetes" to [10.0.0.1]'),
    },
    {
      id: 'k3s-waiting',
      title: 'k3s is waiting for a part of itself',
      headline: '{who} does not finish starting: {summary}',
      pattern:
        /^"(?:Waiting (?:to retrieve [\w-]{1,20} configuration|for (?:containerd startup|control-plane node))[^"]{0,100}: |Waiting for API server to become available|Polling for API server readiness: )/,
      harm: 'brief',
      lastsAfterMs: 60_000,
      routineAt: 'start-or-stop',
      meaning:
        'k3s or RKE2 retries this step until it succeeds, and runs no pods meanwhile. The end of the message says why it fails.',
      harmless: 'For the first minute of a start.',
      sample:
        'time="2024-03-12T09:15:02Z" level=info msg="Waiting to retrieve agent configuration; server is not ready: Node password rejected"',
    },
    {
      id: 'dns-not-ready',
      title: 'CoreDNS is waiting for the apiserver',
      pattern: /plugin\/ready: (?:Still waiting on|Plugins not ready): "kubernetes"/,
      harm: 'brief',
      lastsAfterMs: 90_000,
      meaning: "CoreDNS is not ready until it has listed the cluster's Services, and gets no queries meanwhile.",
      harmless: 'For the first half minute of a start.',
      causes: ['The pod cannot reach the kubernetes Service.', 'Its role lacks a permission.'],
      link: LINKS.dns,
      sample: '[INFO] plugin/ready: Still waiting on: "kubernetes"',
    },
  ],
});
