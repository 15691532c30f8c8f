import { PRIORITY_LEVELS } from '../checks';
import { defineKind } from '../kind';
import { QUEUE_LENGTHS, RATE_LIMITER_TIME } from '../metrics';
import { coversMostOf } from '../possibleCauses';
import { klog } from '../samples';

export default defineKind({
  id: 'throttling',
  label: 'throttling',
  summary: "Requests were held back by the client's own rate limit, or by the apiserver.",
  link: 'https://kubernetes.io/docs/concepts/cluster-administration/flow-control',
  meaning: "Requests were held back by a rate limit: the client's own, or the apiserver's priority and fairness.",
  harmless: 'Short client-side waits, as at start-up.',
  causes: [
    'A client sends more than its QPS setting allows.',
    'One client fills a priority level.',
    'Slow requests keep the seats occupied.',
  ],
  cannotProve: 'The client that is throttled need not be the one that causes the load.',

  phrase: ({ worst }) => `${worst.cause} throttling`,
  causeCodes: ['client-side', 'server-side'],
  byCause: {
    'server-side': {
      meaning: 'Their priority level had no free seat.',
      checks: [
        PRIORITY_LEVELS,
        QUEUE_LENGTHS,
        { purpose: 'See which priority level each kind of client falls into.', command: 'kubectl get flowschemas' },
      ],
    },
  },
  recursBy: ({ cause }) => cause,
  causedBy: {
    causes: [
      { kind: 'overload', preferred: true },
      // These keep the seats occupied, but only for as long as they last.
      ...(['etcd-slow', 'webhook-slow', 'apiserver-stall'] as const).map((kind) => ({ kind, when: coversMostOf })),
    ],
    lagMs: 250,
    when: (_, { cause }) => cause === 'server-side',
  },

  messages: [
    {
      id: 'server-side-wait',
      title: 'The apiserver told a client to wait',
      files: ['request.go', 'with_retry.go'],
      pattern: /due to server-side throttling|reason="[^"]{0,80}server-side throttling/,
      atInfo: 'always',
      harm: 'real',
      cause: 'server-side',
      meaning: 'The apiserver answered 429 and the client waited before trying again.',
      checks: [PRIORITY_LEVELS],
      sample: klog(
        'I',
        'request.go',
        'Waited for 1s, retries: 1, retry-after: 1s - retry-reason: due to server-side throttling, FlowSchema UID: "a1"',
      ),
    },
    {
      id: 'client-side-throttling',
      title: 'A client throttled itself',
      files: ['request.go'],
      pattern:
        /(?:Waited for (?=\S+ due to client-side throttling)|Throttling request took |Waited before sending request"(?=[^]{0,300}?client-side throttling)[^]{0,200}? delay=")(?<took>[\d.]+[\w.µ]*)/,
      atInfo: 'always',
      harm: 'brief',
      cause: 'client-side',
      meaning:
        "The request waited in the client's own rate limiter before it was sent. The apiserver did not slow it down.",
      harmless: 'In short bursts, such as discovery at start-up.',
      causes: ["The client's QPS and burst are too low for its work.", 'A controller is in a hot loop.'],
      checks: [
        { purpose: 'See whether the waiting requests all name the same object or resource.' },
        RATE_LIMITER_TIME,
      ],
      sample: klog(
        'I',
        'request.go',
        'Waited for 1.5s due to client-side throttling, not priority and fairness, request: GET:https://10.0.0.1/api',
      ),
    },
    {
      id: 'too-many-requests',
      title: 'The apiserver is shedding load',
      pattern: /Too many requests, please try again later|the server has received too many requests/i,
      quotable: 'unavailable',
      harm: 'real',
      cause: 'server-side',
      routineAt: 'start-or-stop',
      meaning: 'The request was refused with 429 because its priority level had no room.',
      causes: ['One client floods the apiserver.', 'Slow etcd or webhooks keep the seats occupied.'],
      checks: [PRIORITY_LEVELS],
      sample: klog('E', 'sync.go', 'the server has received too many requests and has asked us to try again later'),
    },
  ],
});
