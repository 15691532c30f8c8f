import { howOften } from '../../util/wording';
import { APISERVER_CALL } from '../apiserverCall';
import { CONTROL_PLANE_PODS, READYZ } from '../checks';
import { headlineOf } from '../headline';
import { defineKind } from '../kind';
import { LINKS } from '../links';
import { accompanies, coversMostOf, ETCD_OUTAGE, isAbout, RESTART_ELSEWHERE } from '../possibleCauses';
import { klog } from '../samples';

/** What each way of failing to connect looks like to the client. */
const WHY: Record<string, string | undefined> = {
  'connection-refused': 'connection refused',
  unreachable: 'the connection times out or has no route',
  timeout: 'no answer in time',
  dns: 'its name does not resolve',
  'connection-reset': 'the connection is dropped',
};

export default defineKind({
  id: 'apiserver-unreachable',
  label: 'unreachable apiserver',
  summary: 'A client cannot reach the apiserver, or keeps losing its connection.',
  meaning: 'The client could not connect to the apiserver, so it works from old data and can change nothing.',
  harmless: 'For some seconds while the control plane starts or restarts.',
  causes: [
    'The apiserver is down or restarting.',
    'Its load balancer or the network is failing.',
    "If the address is the kubernetes Service's: kube-proxy or the pod network is broken on the client's node.",
  ],
  checks: [
    READYZ,
    {
      purpose: "On a control plane node, see whether the apiserver's container runs.",
      command: 'crictl ps -a --name kube-apiserver',
    },
    CONTROL_PLANE_PODS,
  ],
  link: LINKS.debugCluster,
  cannotProve: "A client's log cannot tell an apiserver that is down from a broken path to it.",

  phrase: () => 'an unreachable apiserver',
  phraseWithSubject: ({ worst }, name) =>
    worst.subject?.type === 'address' ? `failed connections to the apiserver at ${name}` : '',
  causeCodes: ['connection-refused', 'unreachable', 'timeout', 'dns', 'connection-reset'],
  readsError: true,
  subject: ({ match: { values, error } }) => {
    const name = values.address ?? error?.target;
    return name ? { type: 'address', name } : undefined;
  },
  // Informers back off for up to a minute.
  burstGapMs: 60_000,
  burstWeight: 80,
  burstKey: (event) => event.writer,
  describeBurst(events, { best, subject }) {
    const { entry, error } = best.match;
    const client = best.program.name ?? 'The client';
    const where = subject ? ` at ${subject.name}` : '';
    const why = WHY[error?.cause ?? ''];
    return {
      title: `${headlineOf(best, { who: client, where, why })}${howOften(events)}`,
      cause: entry?.cause ?? (why && error?.cause),
    };
  },
  recursBy: () => undefined,
  causedBy: {
    causes: [
      RESTART_ELSEWHERE,
      { kind: 'apiserver-stall', when: (stall, effect) => effect.cause === 'timeout' && coversMostOf(stall, effect) },
      {
        kind: 'pod-failed',
        when: (pod, effect) => isAbout(pod, 'kube-apiserver') && accompanies(pod, effect),
        preferred: true,
      },
      { kind: 'pod-failed', when: (pod, effect) => isAbout(pod, 'etcd') && accompanies(pod, effect) },
      {
        kind: 'process-exit',
        when: (exit, effect) => isAbout(exit, 'kube-apiserver') && accompanies(exit, effect),
        preferred: true,
      },
      {
        kind: 'node-unhealthy',
        when: (node, effect) => node.event?.match.values.image !== undefined && accompanies(node, effect),
      },
      {
        ...ETCD_OUTAGE,
        when: (etcd, effect, isQuoted) =>
          ETCD_OUTAGE.when?.(etcd, effect, isQuoted) === true && accompanies(etcd, effect),
      },
    ],
    lagMs: 60_000,
  },
  inheritsErrorSeverity: true,
  startUpEndsAt: 'process-ready',

  messages: [
    {
      id: 'apiserver-unreachable',
      title: 'The apiserver cannot be reached',
      headline: '{who} cannot reach the apiserver[{where}][: {why}]',
      pattern: new RegExp(
        String.raw`${APISERVER_CALL}(?:dial tcp|net/http: TLS handshake timeout|net/http: request canceled while waiting for connection|http2: client connection lost|(?:read|write) tcp|(?:unexpected )?EOF|http2: server sent GOAWAY|stream error|proxyconnect)`,
      ),
      quotable: 'other',
      harm: 'brief',
      routineAt: 'cluster-start',
      meaning: 'This client could not connect to the apiserver, or lost the connection.',
      harmless: 'While the control plane starts or stops.',
      sample: klog(
        'E',
        'sync.go',
        'Get "https://10.0.0.1:6443/api/v1/pods": dial tcp 10.0.0.1:6443: connect: connection refused',
      ),
      nearMiss: klog(
        'E',
        'sync.go',
        'Get "https://ledger.shop:443/api/v1/records": dial tcp 10.0.0.1:443: connect: connection refused',
      ),
    },
    {
      id: 'kubectl-cannot-connect',
      title: 'The apiserver cannot be reached',
      headline: 'kubectl cannot reach the apiserver[{where}][: {why}]',
      pattern:
        /The connection to the server (?<address>\S{1,260}) was refused|Unable to connect to the server: (?!tls: |x509: |getting credentials)/,
      quotable: 'other',
      harm: 'brief',
      meaning: 'kubectl could not connect. If the address is localhost:8080, it found no kubeconfig.',
      checks: [{ purpose: 'See which server the kubeconfig names.', command: 'kubectl config view --minify' }],
      sample: 'The connection to the server localhost:8080 was refused - did you specify the right host or port?',
    },
    {
      id: 'watch-connection-lost',
      title: 'A watch lost its connection',
      headline: '{who} keeps losing its watch connections to the apiserver',
      pattern:
        /(?:watch of \S+ ended with|watch ended with error)[^]{0,600}?(?:client connection lost|connection reset|i\/o timeout|connection timed out|INTERNAL_ERROR)/,
      general: true,
      overrides: ['watch-ended'],
      atInfo: 'always',
      harm: 'brief',
      routineAt: 'start-or-stop',
      cause: 'connection-reset',
      meaning:
        'The connection under a watch died. The client lists and watches again, and misses changes until it has.',
      harmless: 'Once, when an apiserver or its load balancer is replaced.',
      causes: [
        'A load balancer or firewall drops idle connections.',
        'The network loses packets, or one end is starved of CPU.',
      ],
      link: LINKS.apiConcepts,
      sample: klog(
        'I',
        'reflector.go',
        '"Warning: watch ended with error" type="*v1.Pod" err="http2: client connection lost"',
      ),
    },
  ],
});
