import { plural } from '../../util/wording';
import { APISERVER_CALL } from '../apiserverCall';
import { ETCD_STATUS, READYZ, WHAT_WAS_SLOW } from '../checks';
import { defineKind } from '../kind';
import { APISERVER_STALL, CUT_OFF, ETCD_FAULTS, RESTART_ELSEWHERE } from '../possibleCauses';
import { klog } from '../samples';

export default defineKind({
  id: 'request-timeout',
  label: 'request timeout',
  summary: 'Requests were aborted by a deadline or by their client.',
  meaning:
    'Requests ended before they were answered, because their deadline passed or their client left. This is usually the effect of something else being slow.',
  harmless: 'A lone one: a client that disconnects writes the same lines.',
  causes: ['etcd or a webhook was slow.', 'The client has a short timeout, or was stopped.'],
  checks: [WHAT_WAS_SLOW, READYZ, ETCD_STATUS],
  cannotProve: 'These lines do not say how long the request ran, what it waited for or whether a write was stored.',

  phrase: ({ count }) => plural(count, 'aborted request'),
  causeCodes: ['deadline', 'canceled'],
  causedBy: {
    causes: [
      // A webhook makes requests time out only if its calls take time.
      { kind: 'webhook-failed', when: ({ cause }) => cause === 'timeout' || cause === 'canceled' },
      { kind: 'webhook-slow' },
      ...ETCD_FAULTS,
      APISERVER_STALL,
      { kind: 'overload' },
      { kind: 'large-list', when: (_list, _timeout, isQuoted) => isQuoted() },
      RESTART_ELSEWHERE,
      CUT_OFF[0],
    ],
    lagMs: 250,
    // A client that hung up during a fault did lose something.
    leastSeverity: 'warning',
  },
  startUpEndsAt: 'process-serving',

  messages: [
    {
      id: 'finish-post-timeout',
      title: 'A write went on after its request had ended',
      pattern: /FinishRequest: post-timeout activity/i,
      harm: 'brief',
      routineAt: 'start-or-stop',
      tags: ['once-per-request'],
      meaning:
        'A write was still running when its request timed out or its client left, and may have been stored all the same. The time shown is what passed after the abort, not the latency.',
      harmless: 'On its own, now and then.',
      checks: [WHAT_WAS_SLOW],
      sample: klog(
        'E',
        'finisher.go',
        'FinishRequest: post-timeout activity - time-elapsed: 8µs, panicked: false, err: context canceled',
      ),
    },
    {
      id: 'post-timeout-activity',
      title: 'A request was abandoned',
      files: ['timeout.go'],
      pattern:
        /post-timeout activity(?: - time-elapsed: \S+ |"[^]{0,200}? method=")(?<method>[A-Z]+)(?:" path=| )"(?<path>[^"]*)"/i,
      atInfo: 'always',
      harm: 'brief',
      routineAt: 'start-or-stop',
      tags: ['once-per-request'],
      meaning:
        'This request timed out or its client left, and its handler returned afterwards. The time shown is what passed after the abort, not the latency.',
      harmless: 'On its own, now and then: a client that disconnects is enough to cause it.',
      checks: [WHAT_WAS_SLOW],
      sample: klog(
        'E',
        'timeout.go',
        'post-timeout activity - time-elapsed: 3ms, GET "/api/v1/nodes/n1" result: <nil>',
      ),
    },
    {
      id: 'timeout-or-abort',
      title: 'A request timed out or was aborted',
      pattern:
        /timeout or abort while handling(?:: (?:method=)?|"[^]{0,200}? method=")(?<method>[A-Z]+)"? (?:URI=)?"(?<path>[^"?]*)/i,
      harm: 'brief',
      routineAt: 'start-or-stop',
      tags: ['once-per-request'],
      meaning:
        'The apiserver cut this request off because its deadline passed or its client left. The audit ID finds it in the audit log.',
      harmless: 'On its own, now and then.',
      checks: [WHAT_WAS_SLOW],
      sample: klog(
        'E',
        'wrap.go',
        'timeout or abort while handling: method=GET URI="/api/v1/pods?limit=5" audit-ID="a1"',
      ),
    },
    {
      id: 'handler-timeout',
      title: 'A response came too late to be sent',
      pattern:
        /(?:unable to write a (?:fallback )?JSON response|not an metav1\.Status(?!: &url\.Error))[^]{0,200}?(?:Handler timeout|client disconnected|stream closed|broken pipe|connection reset by peer|context canceled(?<=JSON response: context canceled))|unable to write a fallback JSON response/,
      overrides: ['request-deadline', 'request-canceled'],
      harm: 'brief',
      routineAt: 'start-or-stop',
      meaning:
        'The request was already over when the apiserver tried to answer it. One abandoned request writes several such lines within milliseconds.',
      harmless: 'One cluster of them now and then: a client that disconnects is enough to cause it.',
      checks: [WHAT_WAS_SLOW],
      sample: klog('E', 'writers.go', 'apiserver was unable to write a JSON response: http: Handler timeout'),
    },
    {
      id: 'request-deadline',
      title: 'A request ran out of time',
      pattern: /not an metav1\.Status[^]{0,400}?(?:context deadline exceeded|deadlineExceededError)/,
      overrides: ['request-canceled'],
      harm: 'brief',
      cause: 'deadline',
      routineAt: 'start-or-stop',
      tags: ['once-per-request'],
      meaning:
        'The deadline passed while the apiserver was still working on the request, most often while it waited for etcd.',
      harmless: 'A single one.',
      causes: ['etcd is slow or unreachable.', 'The client set a short timeout.'],
      checks: [WHAT_WAS_SLOW, ETCD_STATUS],
      sample: klog(
        'E',
        'status.go',
        'apiserver received an error that is not an metav1.Status: context.deadlineExceededError{}',
      ),
    },
    {
      id: 'request-canceled',
      title: 'A client gave up on its request',
      pattern: /not an metav1\.Status[^]{0,400}?(?:context canceled|client disconnected)/,
      harm: 'brief',
      cause: 'canceled',
      routineAt: 'start-or-stop',
      tags: ['once-per-request'],
      meaning: 'The client closed its connection before the answer was ready.',
      harmless: 'Now and then. Many at once mean that the apiserver was slower than its clients would wait.',
      checks: [WHAT_WAS_SLOW],
      sample: klog(
        'E',
        'status.go',
        'apiserver received an error that is not an metav1.Status: &errors.errorString{s:"context canceled"}',
      ),
    },
    {
      id: 'handler-aborted',
      title: 'A response was cut off',
      pattern: /net\/http: abort Handler|killing connection\/stream because serving request timed out/,
      overrides: ['panic-recovered', 'panic-fatal'],
      harm: 'brief',
      routineAt: 'start-or-stop',
      tags: ['deliberate-panic'],
      meaning:
        'The request ended after its response had begun, so the apiserver dropped the stream. It does that with a deliberate panic: this is not a crash.',
      harmless: 'On its own, now and then.',
      checks: [WHAT_WAS_SLOW],
      sample: klog('E', 'runtime.go', 'Observed a panic: &errors.errorString{s:"net/http: abort Handler"}'),
    },
    {
      id: 'client-request-timeout',
      title: 'The apiserver reported a timeout',
      pattern: /request did not complete within|unable to return a response in the time allotted/,
      quotable: 'timeout',
      harm: 'real',
      tags: ['from-client'],
      meaning: 'The apiserver could not finish this request in time. A write may still have been stored.',
      causes: ['etcd is slow.', 'An admission webhook is slow.', 'The apiserver is overloaded.'],
      checks: [{ purpose: "Read the apiserver's log at the same time." }, READYZ],
      sample: klog('E', 'sync.go', 'Timeout: request did not complete within requested timeout'),
    },
    {
      id: 'client-gave-up',
      title: 'The apiserver did not answer in time',
      pattern: new RegExp(
        String.raw`${APISERVER_CALL}(?:context deadline exceeded|net/http: request canceled \(Client\.Timeout exceeded)`,
      ),
      quotable: 'timeout',
      harm: 'real',
      tags: ['from-client'],
      meaning: "This client's own timeout passed before the apiserver answered.",
      causes: [
        'The apiserver was waiting for etcd or a webhook.',
        'The network or load balancer in front of the apiserver drops packets.',
        'The client was starved of CPU.',
      ],
      checks: [{ purpose: "Read the apiserver's log at the same time." }, READYZ],
      sample: klog('E', 'sync.go', 'Get "https://10.0.0.1:6443/api/v1/nodes/n1?timeout=5s": context deadline exceeded'),
      nearMiss: klog('E', 'sync.go', 'Get "https://10.0.0.1:6443/api/v1/nodes/n1?timeout=10s": EOF'),
    },
    {
      id: 'quota-evaluation-timeout',
      title: 'The quota check timed out',
      pattern: /resource quota evaluation timed out/,
      quotable: 'timeout',
      harm: 'real',
      routineAt: 'start-or-stop',
      meaning: 'Quota admission did not finish in 10 seconds, so the write was refused.',
      causes: ['etcd is slow.', 'Many writes compete for one ResourceQuota.'],
      checks: [ETCD_STATUS],
      sample: klog('E', 'sync.go', 'Internal error occurred: resource quota evaluation timed out'),
    },
  ],
});
