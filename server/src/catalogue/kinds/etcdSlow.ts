import { plural } from '../../util/wording';
import { ETCD_DISK, ETCD_LOG, ETCD_STATUS } from '../checks';
import { defineKind } from '../kind';
import { ETCD_RANGES } from '../messages/etcdRanges';
import { ETCD_SYNC_TIME } from '../metrics';
import { ETCD_OUTAGE } from '../possibleCauses';
import { zap } from '../samples';

export default defineKind({
  id: 'etcd-slow',
  label: 'etcd stall',
  summary: 'Requests waited on storage, or etcd reported that it was slow.',
  meaning:
    'Requests spent their time waiting for etcd. Every write and most reads go through it, so unrelated clients slow down together.',
  harmless: 'A single stall of about a second, with no timeouts or lost leases after it.',
  causes: [
    'A slow or busy disk under etcd.',
    'Too little CPU or memory on its host.',
    'An election, a defragmentation or a very large list.',
    'A slow network to etcd or between its members.',
  ],
  checks: [ETCD_LOG, ETCD_SYNC_TIME, ETCD_DISK, ETCD_STATUS],
  cannotProve:
    "The apiserver's log shows the wait for etcd, not the reason: disk, CPU and network look alike. etcd's own log can tell them apart.",

  phrase: ({ incidents }) => plural(incidents.length, 'etcd stall'),
  causeCodes: ['disk', 'sql'],
  burstGapMs: 500,
  // An etcd that is down makes requests wait. An outage that began much later does not explain the wait.
  causedBy: {
    causes: [ETCD_OUTAGE],
    lagMs: 0,
    when: (cause, effect) => effect.cause !== 'disk' && cause.start - effect.start < 10_000,
  },
  inheritsErrorSeverity: true,

  messages: [
    {
      id: 'etcd-apply-slow',
      title: 'etcd was slow to apply a request',
      pattern: /(?:apply request took too long"[^]{0,4000}? took="|took too long \()(?<took>[\d.]+[\w.µ]*)/,
      harm: 'brief',
      meaning: 'A read or write took etcd more than 100 ms.',
      harmless: 'A few, just over the limit.',
      causes: ['A slow disk.', 'Too little CPU.', 'A read of a very large range.'],
      checks: [ETCD_DISK, ETCD_STATUS],
      sample: zap('warn', 'etcdserver/util.go', 'apply request took too long', {
        took: '730ms',
        'expected-duration': '100ms',
      }),
    },
    {
      id: 'etcd-entries-slow',
      title: 'etcd was slow to apply a batch of writes',
      pattern: /apply entries took too long \[(?<took>[\d.]+[\w.µ]*)/,
      harm: 'brief',
      meaning: 'An old release of etcd times what it applies in batches, and this one took longer than it allows.',
      harmless: 'A few, of some tens of milliseconds.',
      causes: ['A slow disk.', 'Too little CPU.', 'A deletion of a very large range.'],
      checks: [ETCD_DISK],
      sample: '2017-03-12 09:15:02.123456 W | etcdserver: apply entries took too long [840.5ms for 3 entries]',
    },
    {
      id: 'etcd-request-stats',
      title: 'An etcd call was slow',
      pattern: /request stats"[^]{0,4000}? time spent"?="(?<took>[\d.]+[\w.µ]*)/,
      // At debug level etcd logs every request like this, however quick.
      atInfo: 'never',
      harm: 'brief',
      meaning: 'etcd took more than 300 ms over a call. The line names the caller, the key and the size of the answer.',
      harmless: 'A few, for large lists.',
      checks: [ETCD_DISK],
      sample: zap('warn', 'v3rpc/interceptor.go', 'request stats', { 'time spent': '1.4s' }),
    },
    {
      id: 'etcd-disk-slow',
      title: "etcd's disk is slow",
      pattern: /(?:slow fdatasync"[^]{0,40}?took="|sync duration of )(?<took>[\d.]+[\w.µ]*)/,
      harm: 'real',
      cause: 'disk',
      meaning:
        'Flushing the write-ahead log took over a second, where a healthy disk needs under 10 ms. Every write waits for it.',
      causes: [
        'Another process is loading the disk.',
        'A cloud volume has reached its IOPS limit.',
        'Failing or network-attached storage.',
      ],
      checks: [ETCD_DISK],
      sample: zap('warn', 'wal/wal.go', 'slow fdatasync', { took: '2.5s' }),
    },
    {
      id: 'etcd-read-index-slow',
      title: 'etcd reads are waiting for the leader',
      pattern:
        /waiting for ReadIndex response took too long|timed out waiting for read index response|ignored out-of-date read index response/,
      harm: 'brief',
      meaning: 'A consistent read needs the leader to confirm the latest state, and that was late.',
      harmless: 'Once, during an election.',
      causes: ["The leader's disk is slow.", 'The network between members is slow.'],
      checks: [ETCD_STATUS, ETCD_DISK],
      sample: zap('warn', 'etcdserver/v3_server.go', 'waiting for ReadIndex response took too long, retrying'),
    },
    {
      id: 'etcd-heartbeat-late',
      title: "etcd's leader sent a heartbeat late",
      pattern: /failed to send out heartbeat on time|server is likely overloaded/,
      harm: 'brief',
      meaning: 'The leader stalled for longer than two heartbeats. A longer stall starts an election.',
      harmless: 'Now and then, by a few milliseconds.',
      causes: ['A slow disk.', 'Too little CPU.'],
      checks: [ETCD_DISK],
      sample: zap(
        'warn',
        'etcdserver/raft.go',
        'leader failed to send out heartbeat on time; took too long, leader is overloaded likely from slow disk',
      ),
    },
    ...ETCD_RANGES,
    {
      id: 'kine-slow-sql',
      title: 'The SQL datastore was slow',
      pattern: /Slow SQL.{0,120}?\(total time: (?<took>[\d.]+[\w.µ]*)\)/,
      harm: 'brief',
      cause: 'sql',
      meaning: 'kine, which stands in for etcd in k3s and k0s, waited over a second for its database.',
      harmless: 'A few, just over the limit.',
      causes: [
        'A slow disk under SQLite, or a slow database server.',
        'Compaction has fallen behind, so the table is very large.',
      ],
      checks: [ETCD_DISK],
      link: 'https://docs.k3s.io/datastore',
      sample: 'time="2024-03-12T09:15:02Z" level=info msg="Slow SQL (started: 09:15:00) (total time: 2.1s): SELECT 1"',
    },
  ],
});
