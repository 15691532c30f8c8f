import type { TopicMessage } from '../message';
import { ETCD_STATUS } from '../checks';
import { klog, zap } from '../samples';

export const WRAPPERS: readonly TopicMessage[] = [
  {
    id: 'unexpected-error',
    title: 'A request failed with an internal error',
    pattern: /apiserver received an error that is not an metav1\.Status/,
    general: true,
    harm: 'brief',
    kind: 'other-error',
    routineAt: 'start-or-stop',
    meaning:
      'A request failed with an error from a lower layer, and its client got 500. The quoted error is what matters.',
    harmless: 'A single one: clients retry.',
    sample: klog('E', 'status.go', 'apiserver received an error that is not an metav1.Status: EOF'),
  },
  {
    id: 'etcd-client-retry',
    title: 'An etcd call failed',
    pattern: /retrying of unary invoker failed/,
    general: true,
    harm: 'brief',
    kind: 'other-error',
    routineAt: 'start-or-stop',
    meaning: 'The etcd client got an error, and retries if that is safe. The error field says what happened.',
    harmless: 'A single one.',
    checks: [ETCD_STATUS],
    sample: zap('warn', 'v3/retry_interceptor.go', 'retrying of unary invoker failed', {
      error: 'rpc error: code = Unknown',
    }),
  },
  {
    id: 'event-not-written',
    title: 'An event could not be recorded',
    pattern: /Server rejected event|Unable to write event|Unable to record event/,
    general: true,
    harm: 'brief',
    kind: 'other-error',
    routineAt: 'start-or-stop',
    meaning: 'Only the Event is lost, not the action it reports. The quoted error says why.',
    harmless: 'If its namespace is being deleted.',
    sample: klog('E', 'event.go', '"Server rejected event (will not retry!)" err="EOF"'),
  },
  {
    id: 'rate-limiter-deadline',
    title: 'A request ran out of time before it was sent',
    pattern: /client rate limiter Wait returned an error/,
    general: true,
    harm: 'brief',
    kind: 'other-error',
    routineAt: 'start-or-stop',
    meaning:
      "The caller's deadline had passed, or was about to, when the request reached the client's rate limiter. Usually an earlier slow request used the time up.",
    harmless: 'While the process stops.',
    sample: klog('E', 'sync.go', 'client rate limiter Wait returned an error: context deadline exceeded'),
  },
  {
    id: 'work-canceled',
    title: 'Work was cancelled',
    pattern: /context canceled"?(?: logger="[\w.-]+")?$|http: Server closed/,
    general: true,
    harm: 'brief',
    kind: 'other-error',
    routineAt: 'start-or-stop',
    meaning: 'Whatever asked for this work stopped waiting for it.',
    harmless: 'While the process stops.',
    sample: klog('E', 'sync.go', 'sync failed: context canceled'),
  },
];
