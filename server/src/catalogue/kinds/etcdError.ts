import { plural } from '../../util/wording';
import { ETCD_ALARMS, ETCD_DISK, ETCD_LOG, ETCD_STATUS, etcdctl, READYZ } from '../checks';
import { defineKind, type IncidentFacts } from '../kind';
import { ETCD_MEMBERS } from '../messages/etcdMembers';
import { coversMostOf, ETCD_OUTAGE } from '../possibleCauses';
import { klog, zap } from '../samples';

export default defineKind({
  id: 'etcd-error',
  label: 'etcd error',
  summary: 'etcd refused a call, timed out, lost its leader or ran out of space.',
  meaning: 'etcd refused requests or could not be reached, so the reads and writes that needed it failed.',
  causes: [
    'A member is down, or quorum is lost.',
    'The database has reached its quota.',
    'The disk is too slow to commit in time.',
  ],
  checks: [ETCD_STATUS, ETCD_ALARMS, ETCD_LOG],
  cannotProve:
    "One client's errors do not show the state of every etcd member, or whether a write that timed out was stored.",

  phrase: ({ count, worst }) => `${plural(count, 'etcd error')}${worst.cause ? ` (${worst.cause})` : ''}`,
  causeCodes: [
    'unreachable',
    'timeout',
    'no-leader',
    'leader-changed',
    'no-space',
    'too-large',
    'overloaded',
    'unhealthy',
    'peer',
    'cluster-id',
    'data',
  ],
  readsError: true,
  recursBy: ({ cause }) => cause,
  causedBy: {
    causes: [
      {
        kind: 'etcd-slow',
        when: (slow, effect) =>
          effect.cause === 'timeout' ||
          (effect.cause === 'leader-changed' && slow.cause === 'disk') ||
          (effect.cause === 'unhealthy' && slow.requests.length > 0 && coversMostOf(slow, effect)),
      },
      {
        ...ETCD_OUTAGE,
        when: (cause, effect, isQuoted) =>
          effect.cause === 'timeout' && ETCD_OUTAGE.when?.(cause, effect, isQuoted) === true,
      },
      { kind: 'etcd-error', when: followsLostMember, lagMs: 3000, evenAtInfo: true, preferred: true },
      { kind: 'etcd-error', when: losesQuorum, lagMs: 10_000, evenAtInfo: true },
    ],
    lagMs: 250,
  },
  inheritsErrorSeverity: true,
  startUpEndsAt: 'process-serving',

  messages: [
    {
      id: 'etcd-unreachable',
      title: 'etcd cannot be reached',
      headline: 'etcd cannot be reached[: {reason}]',
      pattern:
        /createTransport failed to connect(?=[^]{0,300}?(?:2379|:4001|etcd))[^]{0,1200}?(?:connection refused|connection reset|i\/o timeout|no route to host|network is unreachable|no such host|handshake failed|deadline exceeded|server preface|broken pipe)/,
      harm: 'real',
      cause: 'unreachable',
      routineAt: 'start-or-stop',
      meaning:
        'The apiserver could not connect to this etcd member. If no other member answers, every read and write that needs etcd fails.',
      harmless: 'For a few seconds while etcd and the apiserver start or stop together.',
      causes: [
        'etcd is down or restarting.',
        'A firewall, or a wrong address in --etcd-servers.',
        'If the handshake failed: an expired or untrusted certificate.',
      ],
      checks: [ETCD_STATUS, ETCD_LOG],
      sample: klog(
        'W',
        'logging.go',
        '[core] grpc: addrConn.createTransport failed to connect to {Addr: "10.0.0.2:2379"}. Err: dial tcp 10.0.0.2:2379: connect: connection refused',
      ),
    },
    {
      id: 'etcd-client-deadline',
      title: 'etcd did not answer in time',
      pattern: /retrying of unary invoker failed[^]{0,500}?code = DeadlineExceeded/,
      overrides: ['etcd-connection-lost'],
      harm: 'real',
      cause: 'timeout',
      tags: ['any-deadline'],
      meaning:
        'An etcd call was still unanswered when its deadline passed. Without traces, this can be the only line that points at etcd during a stall.',
      causes: [
        'A slow disk under etcd.',
        'etcd is down, frozen or has no leader.',
        'The request had spent most of its time elsewhere already.',
      ],
      checks: [ETCD_STATUS, ETCD_LOG],
      sample: zap('warn', 'v3/retry_interceptor.go', 'retrying of unary invoker failed', {
        error: 'rpc error: code = DeadlineExceeded desc = context deadline exceeded',
      }),
    },
    {
      id: 'etcd-connection-lost',
      title: 'The connection to etcd broke',
      pattern:
        /(?:retrying of unary invoker failed|watch chan error|unable to sync kubernetes service: rpc error|not an metav1\.Status)[^]{0,500}?(?:transport is closing|error reading from server|desc = connection error|malformed header: missing HTTP content-type|keepalive ping failed)/,
      overrides: ['handler-timeout', 'request-deadline', 'request-canceled'],
      harm: 'real',
      cause: 'unreachable',
      routineAt: 'start-or-stop',
      meaning: 'A call to etcd failed because the connection closed under it.',
      harmless: 'While the control plane shuts down.',
      causes: ['The etcd member stopped or restarted.', 'A proxy or the network dropped the connection.'],
      checks: [ETCD_STATUS, ETCD_LOG],
      sample: zap('warn', 'v3/retry_interceptor.go', 'retrying of unary invoker failed', {
        error: 'rpc error: code = Unavailable desc = error reading from server: EOF',
      }),
    },
    {
      id: 'etcd-health-check-failed',
      title: "The apiserver's etcd health check failed",
      files: ['healthz.go'],
      pattern: /\[-\]etcd(?:-readiness|-override[\w-]{0,20})? failed|healthz check etcd failed/,
      atInfo: 'always',
      harm: 'real',
      cause: 'unhealthy',
      routineAt: 'start-or-stop',
      meaning:
        'etcd did not answer a test read, so the apiserver reports itself unhealthy. If that lasts, the kubelet restarts it.',
      harmless: 'In the first seconds of a start, and during shutdown.',
      checks: [READYZ, ETCD_STATUS],
      sample: '[-]etcd failed: reason withheld',
      nearMiss: '[+]etcd ok',
    },
    {
      id: 'etcd-storage-unavailable',
      title: 'The apiserver could not start without etcd',
      pattern: /Unable to create storage backend|Error creating leases: error creating storage factory/,
      harm: 'real',
      cause: 'unreachable',
      meaning: 'The apiserver gave up waiting for etcd at start-up and exits.',
      causes: ['etcd is down.', 'Wrong --etcd-servers or etcd client certificates.'],
      checks: [ETCD_STATUS],
      sample: klog(
        'F',
        'instance.go',
        'Error creating leases: error creating storage factory: context deadline exceeded',
      ),
    },
    {
      id: 'etcd-no-space',
      title: 'etcd is out of space',
      pattern: /database space exceeded|etcdserver: no space/,
      quotable: 'etcd',
      atInfo: 'always',
      harm: 'real',
      cause: 'no-space',
      link: 'https://etcd.io/docs/v3.6/op-guide/maintenance/',
      meaning:
        'The database reached its quota. etcd refuses writes until it is compacted and defragmented and the NOSPACE alarm is disarmed; reads still work.',
      causes: [
        'A flood of objects, often events or custom resources.',
        'Compaction or defragmentation is not running.',
        '--quota-backend-bytes is too small for the cluster.',
      ],
      checks: [ETCD_ALARMS, ETCD_STATUS],
      sample: klog('E', 'sync.go', 'etcdserver: mvcc: database space exceeded'),
    },
    {
      id: 'etcd-leader-changed',
      title: 'etcd changed its leader',
      pattern: /etcdserver: (?:leader changed|request timed out, possibly due to previous leader failure)/,
      quotable: 'etcd',
      overrides: ['etcd-timeout'],
      harm: 'brief',
      cause: 'leader-changed',
      meaning: 'An election interrupted this request. Clients retry.',
      harmless: 'Once, during a planned restart of a member.',
      causes: ['The leader restarted.', 'A slow disk or network made it miss heartbeats.'],
      checks: [ETCD_STATUS, ETCD_LOG],
      sample: klog('E', 'sync.go', 'etcdserver: leader changed'),
    },
    {
      id: 'etcd-timeout',
      title: 'etcd timed out',
      pattern: /etcdserver: request timed out/,
      quotable: 'etcd',
      atInfo: 'always',
      harm: 'real',
      cause: 'timeout',
      meaning: 'etcd accepted the request but could not agree on it within its own limit of about 7 seconds.',
      causes: ['A slow disk.', 'Lost quorum, or a slow network between members.', 'etcd is starved of CPU.'],
      checks: [ETCD_STATUS, ETCD_LOG, ETCD_DISK],
      sample: klog('E', 'sync.go', 'etcdserver: request timed out'),
    },
    {
      id: 'etcd-no-leader',
      title: 'etcd has no leader',
      pattern: /etcdserver: no leader|(?:etcd|cluster|member) [^\n]{0,60}?has no leader/,
      quotable: 'etcd',
      harm: 'real',
      cause: 'no-leader',
      meaning: 'This member is not part of a majority, so it serves no writes, consistent reads or watches.',
      causes: ['Half or more of the members are down.', 'The members cannot reach each other.'],
      checks: [ETCD_STATUS, ETCD_LOG],
      sample: klog('E', 'sync.go', 'etcdserver: no leader'),
    },
    {
      id: 'etcd-too-large',
      title: 'An object is too large for etcd',
      pattern:
        /etcdserver: request is too large|(?:etcd|metav1\.Status|unary invoker)[^]{0,600}?trying to send message larger than max/,
      quotable: 'etcd',
      harm: 'real',
      cause: 'too-large',
      meaning: 'One write was over the size limit, 1.5 MiB by default, and was refused. etcd itself is healthy.',
      causes: ['A large ConfigMap, Secret or custom resource.', 'A status or managedFields that keeps growing.'],
      checks: [
        { purpose: 'Find the write that failed at this time in the audit log: it names the object and the client.' },
      ],
      sample: klog('E', 'sync.go', 'etcdserver: request is too large'),
    },
    {
      id: 'etcd-overloaded',
      title: 'etcd is overloaded',
      pattern: /etcdserver: too many requests/,
      quotable: 'etcd',
      harm: 'real',
      cause: 'overloaded',
      meaning: 'etcd has agreed on far more writes than it has applied, and refuses new ones until it catches up.',
      causes: ['A burst of writes.', 'A slow disk, or expensive reads.'],
      checks: [ETCD_STATUS, ETCD_DISK],
      sample: klog('E', 'sync.go', 'etcdserver: too many requests'),
    },
    {
      id: 'etcd-alarm-no-space',
      title: 'etcd is out of space',
      pattern:
        /(?:alarm raised|false due to an alarm)"[^]{0,80}?NOSPACE|alarm NOSPACE raised|message exceeded backend quota/,
      overrides: ['etcd-health-failed'],
      harm: 'real',
      cause: 'no-space',
      link: 'https://etcd.io/docs/v3.6/op-guide/maintenance/',
      meaning: 'The database reached its quota. etcd refuses writes until space is freed and the alarm is disarmed.',
      checks: [ETCD_ALARMS, ETCD_STATUS],
      sample: zap('warn', 'etcdserver/apply.go', 'alarm raised', { alarm: 'NOSPACE' }),
      nearMiss: zap('warn', 'etcdserver/apply.go', 'alarm disarmed', { alarm: 'NOSPACE' }),
    },
    {
      id: 'etcd-corrupt',
      title: 'etcd found its data corrupt',
      pattern: /alarm raised"[^]{0,80}?CORRUPT|alarm CORRUPT raised|etcdserver: corrupt cluster/,
      quotable: 'etcd',
      harm: 'real',
      cause: 'unhealthy',
      meaning: 'The members hold different data, and etcd has stopped serving to keep the damage from spreading.',
      checks: [ETCD_ALARMS, etcdctl('find the member whose data differs.', 'endpoint hashkv --cluster -w table')],
      sample: zap('warn', 'etcdserver/apply.go', 'alarm raised', { alarm: 'CORRUPT' }),
    },
    {
      id: 'etcd-health-failed',
      title: "etcd's health check failed",
      pattern: /serving \/health false|\/health error[;"]|^"Health check error".{0,200}?path="\/(?:readyz|livez)/,
      harm: 'real',
      cause: 'unhealthy',
      routineAt: 'start-or-stop',
      meaning: 'The member has an alarm, has no leader or could not serve a test read.',
      checks: [ETCD_STATUS, ETCD_ALARMS],
      sample: zap('warn', 'etcdhttp/metrics.go', 'serving /health false; no leader'),
    },
    {
      id: 'etcd-cluster-unavailable',
      title: 'etcd cannot be reached',
      headline: 'etcd cannot be reached: {reason}',
      pattern: /etcd cluster is unavailable or misconfigured/,
      quotable: 'etcd',
      general: true,
      harm: 'real',
      cause: 'unreachable',
      routineAt: 'start-or-stop',
      meaning: 'No etcd member answered at the configured addresses.',
      causes: ['etcd is down.', 'The address in --etcd-servers is wrong.'],
      checks: [ETCD_STATUS, ETCD_LOG],
      sample: klog('E', 'sync.go', 'client: etcd cluster is unavailable or misconfigured'),
    },
    ...ETCD_MEMBERS,
  ],
});

/** When members go, their peers miss them, and there may be an election or no quorum. */
function followsLostMember(outage: IncidentFacts, effect: IncidentFacts): boolean {
  const follows =
    outage.cause === 'unreachable'
      ? effect.cause === 'peer' || effect.cause === 'leader-changed' || effect.cause === 'no-leader'
      : outage.cause === 'peer' && effect.cause === 'leader-changed';
  // One member can stay away for hours, and explains only the election that follows at once.
  return follows && (outage.subject?.type !== 'etcd-member' || Math.abs(effect.start - outage.start) <= 10_000);
}

/** A member that cannot reach its peers has no leader, and so times out. */
function losesQuorum(peers: IncidentFacts, effect: IncidentFacts): boolean {
  const isCutOff = peers.cause === 'peer' || peers.cause === 'cluster-id';
  const lacksLeader = effect.cause === 'no-leader' || effect.cause === 'timeout' || effect.cause === 'unhealthy';
  return (
    isCutOff &&
    lacksLeader &&
    peers.best.program.file === effect.best.program.file &&
    peers.start <= effect.start + 10_000
  );
}
