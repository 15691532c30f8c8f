import { plural } from '../../util/wording';
import { CONVERSION_SERVICES, WARNING_EVENTS, WEBHOOK_CONFIGURATIONS } from '../checks';
import { defineKind, subjectInGroup } from '../kind';
import { klog } from '../samples';
import { WEBHOOK_CAUSES } from '../webhookCauses';

export default defineKind({
  id: 'webhook-failed',
  label: 'failing webhook',
  summary: 'Calls to an admission or conversion webhook failed.',
  meaning:
    'The apiserver could not get an answer from a webhook. Failing closed, the requests were refused; failing open, they went through without its changes or checks.',
  harmless: 'When it fails open for a short while during its own install or restart.',
  causes: [
    'Its pods are not ready, or its Service is missing.',
    'Its certificate is expired or not trusted.',
    'The control plane cannot reach it.',
  ],
  checks: [WEBHOOK_CONFIGURATIONS, WARNING_EVENTS],
  link: 'https://kubernetes.io/docs/concepts/cluster-administration/admission-webhooks-good-practices',
  cannotProve:
    'These lines do not name the objects affected, and successful calls are not logged, so silence does not prove recovery.',

  phrase: ({ count }) => plural(count, 'failed webhook call'),
  phraseWithSubject: ({ count }, name) => `${plural(count, 'failed call')} to webhook ${name}`,
  causeCodes: Object.keys(WEBHOOK_CAUSES),
  subject: subjectInGroup('webhook'),

  messages: [
    {
      id: 'webhook-failed-open',
      title: 'A webhook call failed and was skipped',
      pattern: /Failed calling webhook, failing open(?: |"[^]{0,1500}? webhook=")(?<webhook>[^\s:"]+)/,
      harm: 'brief',
      tags: ['failed-open'],
      meaning:
        'The call failed and failurePolicy is Ignore, so the request went on without this webhook: the object was not changed or checked by it. The error line that follows is the same call.',
      harmless: 'While the webhook is being installed or restarted, if nothing created meanwhile depends on it.',
      checks: [WEBHOOK_CONFIGURATIONS],
      link: 'https://kubernetes.io/docs/concepts/cluster-administration/admission-webhooks-good-practices',
      sample: klog(
        'W',
        'dispatcher.go',
        'Failed calling webhook, failing open tag.shop.test: failed calling webhook "tag.shop.test": EOF',
      ),
    },
    {
      id: 'webhook-failed-open-annotation',
      title: 'A request went on without a webhook that failed',
      pattern:
        /failed-open\.(?:mutation|validating)\.webhook\.admission\.k8s\.io\/\w{1,40}": ?"(?<webhook>[^"]{1,253})"/,
      harm: 'brief',
      cause: 'unknown',
      tags: ['failed-open'],
      meaning:
        'The apiserver puts this annotation on the audit event of a request whose call to the webhook failed while failurePolicy was Ignore.',
      checks: [WEBHOOK_CONFIGURATIONS],
      sample: JSON.stringify({
        auditID: 'a1',
        stage: 'ResponseComplete',
        annotations: { 'failed-open.mutation.webhook.admission.k8s.io/round_0_index_0': 'tag.shop.test' },
      }),
    },
    {
      id: 'webhook-failed-closed',
      title: 'A webhook call failed and the request was refused',
      pattern: /Failed calling webhook, failing closed(?: |"[^]{0,1500}? webhook=")(?<webhook>[^\s:"]+)/,
      harm: 'real',
      tags: ['failed-closed'],
      meaning:
        'The call failed and failurePolicy is Fail, so the client got an error. Every request that the webhook matches is refused until it answers again.',
      checks: [WEBHOOK_CONFIGURATIONS],
      link: 'https://kubernetes.io/docs/concepts/cluster-administration/admission-webhooks-good-practices',
      sample: klog(
        'W',
        'dispatcher.go',
        'Failed calling webhook, failing closed gate.shop.test: failed calling webhook "gate.shop.test": EOF',
      ),
    },
    {
      id: 'webhook-canceled',
      title: 'The client left during a webhook call',
      pattern: /Context canceled when calling webhook "?(?<webhook>[^\s:"]+)/i,
      harm: 'brief',
      tags: ['call-canceled'],
      meaning: 'The request was given up while the apiserver was waiting for this webhook.',
      harmless: 'A few of them: clients do disconnect.',
      causes: ["The webhook takes longer than the client's own timeout."],
      checks: [WEBHOOK_CONFIGURATIONS],
      sample: klog('W', 'dispatcher.go', 'Context canceled when calling webhook gate.shop.test'),
    },
    {
      id: 'webhook-call-failed',
      title: 'A webhook call failed',
      pattern: /failed calling (?:admission )?webhook "(?<webhook>[^"]+)"/,
      quotable: 'webhook',
      overrides: ['webhook-denied', 'conversion-webhook-failed'],
      atInfo: 'always',
      harm: 'real',
      meaning:
        'The apiserver got no usable answer from an admission webhook. The end of the message says why; the ?timeout= in the URL is only the time allowed.',
      checks: [WEBHOOK_CONFIGURATIONS],
      sample: klog('E', 'dispatcher.go', 'failed calling webhook "tag.shop.test": failed to call webhook: EOF'),
    },
    {
      id: 'conversion-webhook-failed',
      title: 'A conversion webhook failed',
      pattern: /conversion webhook for (?<webhook>[^\s,]{1,300}(?:, Kind=\w+)?) (?:failed|returned)/,
      quotable: 'webhook',
      harm: 'real',
      tags: ['conversion'],
      meaning:
        'A custom resource could not be converted between versions. Reading and writing it fails, which can also hold up garbage collection and namespace deletion.',
      causes: [
        'The operator that serves the conversion is down or was removed.',
        "The CRD's caBundle does not match the serving certificate.",
      ],
      checks: [CONVERSION_SERVICES],
      sample: klog('E', 'sync.go', 'conversion webhook for shop.test/v1, Kind=Cart failed: EOF'),
    },
  ],
});
