import { plural } from '../../util/wording';
import type { Check } from '../advice';
import { defineKind } from '../kind';
import { klog } from '../samples';

const REFUSAL = "Cannot evict pod as it would violate the pod's disruption budget.";
const LINK = 'https://kubernetes.io/docs/concepts/scheduling-eviction/api-eviction/';
const BUDGETS: Check = {
  purpose: 'See which disruption budgets allow no disruption now.',
  command: 'kubectl get poddisruptionbudgets --all-namespaces',
};
const PODS: Check = {
  purpose: "See whether the pod's other replicas are ready.",
  command: 'kubectl -n {namespace} get pods -o wide',
};

export default defineKind({
  id: 'eviction-blocked',
  label: 'blocked eviction',
  summary: "A pod's disruption budget forbade its eviction.",
  meaning:
    'The apiserver refused to evict the pod, with 429, because its PodDisruptionBudget allows no disruption now. A drain, an upgrade or a scale-down waits until it does.',
  harmless: 'For a few retries during a drain, while the replacement of another pod starts.',
  causes: [
    'The other replicas are not ready, or their replacements cannot be scheduled.',
    'The budget can never be met: minAvailable equals the number of replicas, or maxUnavailable is 0.',
  ],
  checks: [BUDGETS, PODS],
  link: LINK,
  cannotProve: 'The refusals do not show why the budget has no room, or whether the pod was evicted later.',

  burstGapMs: 60_000,
  phrase: ({ count }) => plural(count, 'refused eviction'),
  phraseWithSubject: ({ count }, name) => `${plural(count, 'refused eviction')} of pod ${name}`,

  messages: [
    {
      id: 'drain-eviction-refused',
      title: 'A drain waits for a disruption budget',
      pattern:
        /error when evicting pods?[ /]"(?<pod>[\w.-]{1,253})"(?: -n "(?<namespace>[\w-]{1,63})")?[^:]{0,40}: Cannot evict pod as it would violate the pod's disruption budget/,
      quotable: 'other',
      harm: 'brief',
      meaning: "The pod's PodDisruptionBudget allows no disruption now. The drain tries again until it does.",
      harmless: 'For a few retries, while the replacement of another pod starts.',
      checks: [BUDGETS, PODS],
      link: LINK,
      sample: `error when evicting pods/"cart-0" -n "shop" (will retry after 5s): ${REFUSAL}`,
    },
    {
      id: 'scale-down-eviction-refused',
      title: 'A disruption budget stopped a scale-down',
      pattern:
        /[Ff]ailed to evict pod (?:(?<namespace>[\w-]{1,63})\/)?(?<pod>[\w.-]{1,253})(?:, error| within allowed timeout \(last error): Cannot evict pod as it would violate the pod's disruption budget/,
      quotable: 'other',
      harm: 'real',
      meaning:
        "The autoscaler retried the eviction until its time ran out, and the pod's PodDisruptionBudget never allowed it. The node stays.",
      checks: [BUDGETS, PODS],
      link: LINK,
      sample: klog('E', 'drain.go', `Failed to evict pod cart-0, error: ${REFUSAL}`),
    },
    {
      id: 'eviction-refused',
      title: 'A disruption budget forbade an eviction',
      pattern:
        /Cannot evict pod as it would violate the pod's disruption budget(?:[^]{0,300}? pod="(?<namespace>[\w-]{1,63})\/(?<pod>[\w.-]{1,253})")?/,
      quotable: 'other',
      general: true,
      harm: 'brief',
      meaning: "The pod's PodDisruptionBudget allows no disruption now, so the apiserver refused to evict it.",
      harmless: 'For a few retries, while the replacement of another pod starts.',
      checks: [BUDGETS, PODS],
      link: LINK,
      sample: klog('E', 'sync.go', REFUSAL),
    },
  ],
});
