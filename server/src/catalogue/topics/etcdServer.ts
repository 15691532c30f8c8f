import type { TopicMessage } from '../message';
import { zap } from '../samples';

export const ETCD_SERVER: readonly TopicMessage[] = [
  {
    id: 'etcd-range-advice',
    title: 'Standard advice after a slow batch',
    pattern: /avoid queries with large range\/delete range/,
    harm: 'none',
    meaning: 'etcd adds this line to every slow batch, whatever made it slow. It does not show that a range was large.',
    harmless: 'The line before it has the measurement.',
    sample: '2017-03-12 09:15:02.123456 W | etcdserver: avoid queries with large range/delete range!',
  },
  {
    id: 'etcd-trace',
    title: 'Timing of a slow etcd request',
    files: ['trace.go'],
    pattern: /trace\[\d+\] /,
    harm: 'brief',
    meaning:
      "etcd's breakdown of a request that took over 100 ms. Time in raft steps points at the disk or the peers; time in range steps at the size of the read.",
    harmless: 'A few, just over the limit.',
    sample: zap('info', 'traceutil/trace.go', 'trace[17] range', { duration: '140ms' }),
  },
  {
    id: 'etcd-alarm-disarmed',
    title: 'An etcd alarm was cleared',
    pattern: /alarm disarmed/,
    harm: 'none',
    meaning: 'Someone cleared the alarm. It returns if its cause remains.',
    sample: zap('warn', 'etcdserver/apply.go', 'alarm disarmed', { alarm: 'NOSPACE' }),
  },
  {
    id: 'etcd-clock-drift',
    title: "etcd members' clocks differ",
    pattern: /prober found high clock drift|clock difference against peer/,
    harm: 'real',
    kind: 'other-error',
    meaning: "A peer's clock is over a second off, or its answers are that late.",
    checks: [{ purpose: 'On each member, see whether the clock is synchronised.', command: 'timedatectl status' }],
    sample: zap('warn', 'rafthttp/probing_status.go', 'prober found high clock drift'),
  },
  {
    id: 'etcd-probe-closed',
    title: 'A client left etcd during the handshake',
    pattern:
      /rejected connection[^]{0,300}?(?:"EOF"|connection reset by peer|use of closed network connection|broken pipe)/,
    harm: 'none',
    meaning: 'Something connected and hung up before TLS was set up.',
    harmless: 'TCP probes do this, and so does the apiserver when it drops a spare connection.',
    sample: zap('warn', 'embed/config_logging.go', 'rejected connection', { error: 'EOF' }),
  },
  {
    id: 'grpc-client-left',
    title: 'A gRPC client left while connecting',
    pattern:
      /Server\.Serve failed to create ServerTransport[^]{0,400}?(?:EOF|connection reset|broken pipe|use of closed)/,
    harm: 'none',
    meaning:
      'A client closed its connection before the handshake ended. A starting apiserver opens many and drops the spare ones.',
    sample: 'WARNING: 2024/03/12 09:15:02 [core] grpc: Server.Serve failed to create ServerTransport: EOF',
  },
  {
    id: 'etcd-setup-notice',
    title: "A remark on etcd's set-up",
    pattern:
      /simple token is not cryptographically signed|failed to register grpc metrics|[Rr]unning http and grpc server on single port|it isn't recommended to use default name|check file permission|should not be used in production|ignoring client auto TLS|scheme is (?:HTTP|http)[^]{0,60}?(?:while key|--)|serving (?:insecure client requests|client traffic insecurely)|Flag -{1,2}[\w-]+ (?:has been|is) deprecated|is deprecated in (?:etcd )?v?3\.\d|failed to detect default host/,
    harm: 'none',
    meaning: 'Advice on the configuration, printed at each start.',
    harmless: 'It does not affect requests.',
    sample: zap('warn', 'auth/store.go', 'simple token is not cryptographically signed'),
  },
  {
    id: 'etcd-stream-closed',
    title: 'An etcd stream or listener closed',
    pattern:
      /stopp(?:ing|ed) (?:in)?secure grpc server due to error|failed to (?:receive|send) (?:watch|lease keepalive) (?:request|response|control response) (?:from|to) gRPC stream|setting up serving from embedded etcd failed[^]{0,200}?(?:use of closed network connection|Server closed)|grpc: Server\.processUnaryRPC failed to write status/,
    harm: 'none',
    meaning: 'A client left, or etcd closed its listeners on the way down.',
    harmless: 'It follows a disconnect or a shutdown and causes neither.',
    sample: zap('warn', 'embed/serve.go', 'stopping secure grpc server due to error'),
  },
  {
    id: 'etcd-housekeeping',
    title: 'etcd housekeeping',
    files: ['index.go', 'kvstore_compaction.go', 'kvstore.go', 'hash.go', 'server.go', 'purge.go'],
    pattern:
      /compact tree index|finished scheduled compaction|store\.index: compact|storing new hash|triggering snapshot|saved snapshot|compacted Raft logs|^"purged"/,
    harm: 'none',
    meaning: 'etcd drops old revisions every five minutes and takes snapshots as writes add up.',
    sample: zap('info', 'mvcc/index.go', 'compact tree index', { revision: 900 }),
  },
];
