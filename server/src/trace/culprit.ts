/** Where time can go, with the name that users see. */
export const CULPRITS = {
  etcd: 'etcd',
  /** A read, which may also have been served by the watch cache, or slowed by its own size. */
  read: 'storage read',
  webhook: 'webhook',
  response: 'response',
  upload: 'request upload',
  cache: 'watch cache',
  encryption: 'encryption',
  queue: 'queueing',
  authentication: 'authentication',
  authorization: 'authorization',
  apiserver: 'apiserver',
  unknown: 'unattributed',
} as const;
export type Culprit = keyof typeof CULPRITS;
