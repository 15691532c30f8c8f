import type { TopicMessage } from '../message';
import { klog, zap } from '../samples';

export const ETCD_CLIENT: readonly TopicMessage[] = [
  {
    id: 'grpc-dial-canceled',
    title: 'A spare gRPC connection was dropped',
    pattern:
      /createTransport failed to connect[^]{0,1200}?(?:operation was canceled|use of closed network connection|context canceled)|Failed to dial \S+ (?:context canceled|grpc: the connection is closing)/,
    overrides: ['grpc-socket-unreachable', 'etcd-unreachable'],
    harm: 'none',
    meaning: 'The client closed a connection that it was still opening.',
    harmless: 'Always: healthy apiservers write it at start-up and at intervals afterwards.',
    sample: klog(
      'W',
      'logging.go',
      '[core] grpc: addrConn.createTransport failed to connect to {Addr: "10.0.0.2:2379"}. Err: dial tcp 10.0.0.2:2379: operation was canceled',
    ),
  },
  {
    id: 'grpc-socket-unreachable',
    title: 'A local gRPC socket does not answer',
    pattern: /createTransport failed to connect[^]{0,1200}?(?:dial|read|write) unix/,
    overrides: ['etcd-unreachable'],
    harm: 'brief',
    kind: 'other-error',
    routineAt: 'start-or-stop',
    meaning:
      'The program behind a Unix socket is not listening. The path tells which: a container runtime, a KMS or CSI plugin, or a proxy.',
    harmless: 'While that program starts.',
    sample: klog(
      'W',
      'logging.go',
      '[core] grpc: addrConn.createTransport failed to connect to {Addr: "/run/kms.sock"}. Err: dial unix /run/kms.sock: connect: connection refused',
    ),
  },
  {
    id: 'grpc-dial-failed',
    title: 'A gRPC connection failed',
    pattern: /createTransport failed to connect/,
    general: true,
    harm: 'brief',
    kind: 'other-error',
    routineAt: 'start-or-stop',
    meaning: 'A gRPC client could not connect and will try again. Port 2379 is etcd.',
    harmless: 'If it stops within seconds.',
    sample: klog('W', 'logging.go', '[core] grpc: addrConn.createTransport failed to connect to {'),
  },
  {
    id: 'etcd-client-canceled',
    title: 'An etcd call was cancelled',
    pattern: /retrying of unary invoker failed[^]{0,500}?code = Canceled/,
    overrides: ['etcd-connection-lost'],
    harm: 'none',
    meaning: 'The request behind this etcd call ended first, so the call was dropped.',
    harmless: 'It says nothing about the health of etcd.',
    sample: zap('warn', 'v3/retry_interceptor.go', 'retrying of unary invoker failed', {
      error: 'rpc error: code = Canceled desc = context canceled',
    }),
  },
];
