// The messages of `etcd-error` that only a member itself writes, about its peers, elections and data.
import type { Check } from '../advice';
import { ETCD_DISK, ETCD_STATUS } from '../checks';
import { LINKS } from '../links';
import type { MessageDefinition } from '../message';
import { zap } from '../samples';

const MEMBERS: Check = {
  purpose: 'List the members and their peer addresses.',
  command: 'etcdctl member list -w table',
};

export const ETCD_MEMBERS: MessageDefinition[] = [
  {
    id: 'etcd-peer-unreachable',
    title: 'An etcd peer cannot be reached',
    headline: 'etcd cannot reach its peer[ {member}][: {reason}]',
    pattern:
      /(?:lost (?:the )?TCP streaming connection|prober detected unhealthy status|health check for peer (?=\w+ could not connect)|failed to reach the peer|peer (?=(?:\w+ )?became inactive)|dropped internal Raft message|failed to get version"|cannot get the version of)(?:.{0,300}?(?:(?:peer|remote-member)-id="|(?<=peer |member ))(?<member>[\da-f]{12,16})\b)?/,
    harm: 'brief',
    cause: 'peer',
    routineAt: 'start-or-stop',
    meaning: 'This member lost contact with another. The cluster works as long as a majority is connected.',
    harmless: 'While that member restarts.',
    causes: ['That member is down.', 'Port 2380 is blocked, or the peer certificates are not trusted.'],
    checks: [ETCD_STATUS, MEMBERS],
    link: LINKS.etcdFailures,
    sample: zap('warn', 'rafthttp/stream.go', 'lost TCP streaming connection with remote peer'),
  },
  {
    id: 'etcd-lost-leader',
    title: 'An etcd member lost its leader',
    pattern: /raft\.node: \w+ (?:lost|changed) leader/,
    atInfo: 'always',
    harm: 'brief',
    cause: 'leader-changed',
    routineAt: 'start-or-stop',
    meaning: 'The leader went silent or stepped down. Requests wait until a new one is elected.',
    harmless: 'Once, during a planned restart of a member.',
    checks: [ETCD_STATUS],
    sample: zap('info', 'raft/node.go', 'raft.node: a1 lost leader b2 at term 7'),
  },
  {
    id: 'etcd-election',
    title: 'An etcd member calls an election',
    headline: 'etcd has no quorum: its elections find no leader',
    pattern: /is starting a new election at term/,
    atInfo: 'always',
    harm: 'real',
    routineForMs: 10_000,
    cause: 'no-leader',
    meaning:
      'The member has heard from no leader. It can win only with the votes of a majority, and serves nothing until someone does.',
    harmless: 'Once or twice, at a start or when the leader stops.',
    causes: ['Half or more of the members are down.', 'This member is cut off from the others.'],
    checks: [ETCD_STATUS, MEMBERS],
    link: LINKS.etcdFailures,
    sample: zap('info', 'raft/raft.go', 'a1 is starting a new election at term 7'),
  },
  {
    id: 'etcd-cannot-publish',
    title: 'An etcd member cannot start without a quorum',
    pattern: /failed to publish local member to cluster through raft|publish error: etcdserver: request timed out/,
    harm: 'real',
    cause: 'no-leader',
    meaning: 'A starting member serves no client until a majority has recorded it.',
    causes: ['The other members are down or cannot be reached.'],
    checks: [ETCD_STATUS, MEMBERS],
    link: LINKS.etcdFailures,
    sample: zap('warn', 'etcdserver/server.go', 'failed to publish local member to cluster through raft'),
  },
  {
    id: 'etcd-cluster-id-mismatch',
    title: "etcd's members belong to different clusters: their cluster ids differ",
    pattern: /cluster ID mismatch/,
    harm: 'real',
    cause: 'cluster-id',
    meaning: 'The members ignore each other, because one was bootstrapped or restored as a cluster of its own.',
    causes: [
      'A member lost its data and started with --initial-cluster-state=new.',
      'Only some members were restored from a snapshot.',
    ],
    checks: [MEMBERS],
    link: LINKS.etcdMembers,
    sample: zap('warn', 'rafthttp/http.go', 'request cluster ID mismatch'),
  },
  {
    id: 'etcd-snapshot-missing',
    title: 'etcd cannot start: the snapshot file that its log refers to is missing',
    pattern: /failed to find (?:\[SNAPSHOT-INDEX\]\.snap\.db|database snapshot file)/,
    harm: 'real',
    cause: 'data',
    meaning:
      "The member's database is older than its write-ahead log, and the file that would bring it up to date is gone. etcd panics next.",
    causes: ['The machine lost power, or its disk filled up.', 'The data directory was copied while etcd ran.'],
    link: LINKS.etcdRecovery,
    sample: zap('warn', 'snap/db.go', 'failed to find [SNAPSHOT-INDEX].snap.db'),
  },
  {
    id: 'kine-compact-failed',
    title: 'The SQL datastore cannot be compacted',
    headline: 'kine cannot compact the SQL datastore: {reason}',
    pattern: /Compact failed: /,
    harm: 'brief',
    cause: 'overloaded',
    meaning: 'kine could not delete old revisions. While that fails, the table grows and every query gets slower.',
    harmless: 'Once: it tries again in five minutes.',
    checks: [ETCD_DISK],
    link: 'https://docs.k3s.io/datastore',
    sample: 'time="2024-03-12T09:15:02Z" level=error msg="Compact failed: database is locked"',
  },
];
