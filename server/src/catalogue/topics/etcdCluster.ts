// What etcd and the apiserver log about etcd's members while all is well. The diagnosis takes their names from these.
import type { TopicMessage } from '../message';
import { klog, zap } from '../samples';

export const ETCD_CLUSTER: readonly TopicMessage[] = [
  {
    id: 'etcd-member-created',
    title: 'An etcd member starts without data',
    files: ['raft.go', 'bootstrap.go'],
    pattern: /^"?starting (?:local member".{0,100}?local-member-id="|member )(?<id>[\da-f]{12,16})\b/,
    harm: 'none',
    marker: 'etcd-member-created',
    meaning: 'Its data folder was empty, so it starts a new cluster or joins one. With data it logs "restarting".',
    sample: zap('info', 'etcdserver/raft.go', 'starting local member', { 'local-member-id': 'a1a1a1a1a1a1a1a1' }),
    nearMiss: zap('info', 'etcdserver/raft.go', 'restarting local member', { 'local-member-id': 'a1a1a1a1a1a1a1a1' }),
  },
  {
    id: 'etcd-member-added',
    title: 'etcd lists a member',
    files: ['cluster.go'],
    pattern:
      /(?:added member(?: from store)?".{0,160}?(?:added|recovered-remote)-peer-id="|added member (?=\w+ \[))(?<id>[\da-f]{12,16})\b.{0,60}?(?<peerUrl>https?:\/\/[^\s",]{1,260}?)[\s"\]]/,
    harm: 'none',
    marker: 'etcd-member',
    meaning: 'A member joined, or this member is reading the list of them as it starts.',
    sample: zap('info', 'membership/cluster.go', 'added member', {
      'added-peer-id': 'a1a1a1a1a1a1a1a1',
      'added-peer-peer-urls': 'https://10.0.0.2:2380',
    }),
  },
  {
    id: 'etcd-member-published',
    title: 'An etcd member has joined its cluster',
    files: ['server.go'],
    pattern:
      /published (?:local member to cluster through raft"(?=.{0,600}?local-member-id="(?<id>[\da-f]{12,16})").{0,200}?)?\{Name:(?<ownName>\S{1,253}) ClientURLs:\[(?<clientUrl>[^\s\]]{1,260})/,
    harm: 'none',
    marker: 'etcd-member',
    meaning: 'A majority has recorded its name and its addresses, and it begins to serve clients.',
    sample: zap('info', 'etcdserver/server.go', 'published local member to cluster through raft', {
      'local-member-id': 'a1a1a1a1a1a1a1a1',
      'local-member-attributes': '{Name:north ClientURLs:[https://10.0.0.2:2379]}',
    }),
  },
  {
    id: 'etcd-servers-flag',
    title: 'The etcd members that the apiserver uses',
    files: ['flags.go'],
    pattern: /FLAG: --etcd-servers="\[(?<servers>[^\]]{1,1000})/,
    harm: 'none',
    marker: 'etcd-member',
    meaning: 'The apiserver spreads its calls over these, and goes on while one of them answers.',
    sample: klog('I', 'flags.go', 'FLAG: --etcd-servers="[https://10.0.0.2:2379,https://10.0.0.3:2379]"'),
    nearMiss: klog('I', 'flags.go', 'FLAG: --etcd-servers-overrides="[]"'),
  },
  {
    id: 'etcd-leader-elected',
    title: 'etcd has a leader',
    pattern: /raft\.node: \w+ elected leader (?<successor>\w+)/,
    harm: 'none',
    marker: 'etcd-leader-elected',
    meaning: 'This member knows who leads, so it is part of a majority.',
    sample: zap('info', 'raft/node.go', 'raft.node: a1 elected leader b2 at term 7'),
  },
  {
    id: 'etcd-handover',
    title: "etcd's leader hands over",
    pattern: /starts to transfer leadership to|received MsgTimeoutNow from/,
    harm: 'none',
    marker: 'etcd-handover',
    meaning: 'A leader does this before it shuts down, or when told to with etcdctl move-leader.',
    sample: zap('info', 'raft/raft.go', 'a1 [term 7] starts to transfer leadership to b2'),
  },
];
