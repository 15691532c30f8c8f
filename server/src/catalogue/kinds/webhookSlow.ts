import { plural } from '../../util/wording';
import { WEBHOOK_CONFIGURATIONS, WEBHOOK_LOG } from '../checks';
import { defineKind } from '../kind';
import { WEBHOOK_TIME } from '../metrics';

export default defineKind({
  id: 'webhook-slow',
  label: 'slow webhook',
  summary: 'A webhook was slow, in calls that did not fail.',
  meaning: 'Writes waited for an admission webhook. Every request that it matches is delayed, however healthy etcd is.',
  causes: [
    'The webhook has too little CPU or too few replicas.',
    'It calls something slow, perhaps the apiserver itself.',
    'Its rules match far more requests than it needs.',
  ],
  checks: [
    WEBHOOK_TIME,
    WEBHOOK_LOG,
    WEBHOOK_CONFIGURATIONS,
    {
      purpose: 'See whether its pods are short of CPU or memory.',
      command: 'kubectl top pods --all-namespaces --sort-by=cpu',
    },
  ],
  link: 'https://kubernetes.io/docs/concepts/cluster-administration/admission-webhooks-good-practices',
  cannotProve:
    'The log cannot tell time inside the webhook from time on the network to it, and shows only the calls slow enough to be traced.',

  phrase: ({ count }) => plural(count, 'slow webhook call'),
  phraseWithSubject: ({ count }, name) => `${plural(count, 'slow call')} to webhook ${name}`,
});
