import { API_SERVICES } from '../checks';
import { defineKind } from '../kind';
import { LINKS } from '../links';
import { hasTag } from '../message';
import { accompanies, CUT_OFF } from '../possibleCauses';
import { klog } from '../samples';
import { maskValues } from '../shape';
import { partsOf } from '../subject';

export default defineKind({
  id: 'reconcile-failed',
  label: 'failing object',
  summary: 'A controller keeps failing on one object.',
  meaning:
    'A controller cannot bring this object to the state that it asks for, and tries again with a growing back-off.',
  harmless: 'A few times, while something that the object needs is being created.',
  checks: [
    { purpose: "Read the object's status and events.", command: 'kubectl -n {namespace} describe {kind} {name}' },
  ],
  link: LINKS.controllers,
  cannotProve: 'Most controllers do not log a success, so silence may be a long back-off.',

  phrase: () => 'an object that does not reconcile',
  phraseWithSubject: ({ worst }, name) => (worst.subject?.type === 'process' ? '' : `${name} not reconciling`),
  readsError: true,
  subject: ({ match }) => match.subject,
  unnamedSubject: 'An object',
  burstGapMs: 150_000,
  burstWeight: 40,
  describeBurst(_, { best, subject, attempts }) {
    const { entry, error } = best.match;
    if (hasTag(entry, 'waiting')) return { severity: 'warning' };
    // A controller may miss an object once, just after it was deleted.
    const isDeleted = attempts <= 1 && subject && error?.reason.endsWith(`"${partsOf(subject).name}" not found`);
    return { cause: error?.cause, severity: isDeleted ? 'info' : undefined };
  },
  // Many objects that fail for one reason are one problem.
  recursBy: ({ event }) => `${event?.match.entry?.id} ${maskValues(event?.match.error?.reason ?? '')}`,
  causedBy: {
    causes: [
      {
        ...CUT_OFF[0],
        when: (cause, effect) =>
          accompanies(cause, effect) && cause.subject?.name === effect.event?.match.error?.target,
      },
      {
        kind: 'apiservice-unavailable',
        when: (cause, effect) =>
          accompanies(cause, effect) &&
          /metrics\.k8s\.io/.test(effect.event?.match.error?.summary ?? '') &&
          /metrics\.k8s\.io/.test(cause.subject?.name ?? ''),
      },
    ],
    lagMs: 60_000,
  },

  messages: [
    {
      id: 'reconciler-error',
      title: 'An object could not be reconciled',
      headline: '{who} fails to reconcile: {summary}',
      pattern: /^"?(?:[\w./-]{1,80}: )?(?:Reconciler error|re-queuing item {1,2}due to error processing)/,
      general: true,
      harm: 'brief',
      routineAt: 'stop',
      tags: ['wrapper'],
      meaning:
        "The controller's reconcile function returned this error. The object is queued again, with a back-off of up to 17 minutes.",
      harmless: 'A few times in a row.',
      sample: klog(
        'E',
        'controller.go',
        '"Reconciler error" err="no address" controller="cart" namespace="shop" name="blue"',
      ),
    },
    {
      id: 'reconcile-race',
      title: 'A reconcile acted on a stale view',
      headline: '{who} keeps failing to reconcile: {summary}',
      pattern: /^"?(?:[\w./-]{1,80}: )?Reconciler error.{0,2000}?(?:the object has been modified|" already exists)/,
      harm: 'brief',
      routineForMs: 600_000,
      meaning: 'Another writer changed or created an object first. The controller reads it again and retries.',
      harmless: 'Unless the same object is named for many minutes.',
      causes: ['Two controllers write the same object.', 'An object of that name exists, and has another owner.'],
      sample: klog('E', 'controller.go', '"Reconciler error" err="the object has been modified" name="blue"'),
    },
    {
      id: 'object-waiting',
      title: 'An object waits for something',
      headline: '{who} keeps waiting: {wait}',
      pattern:
        /(?:^"|reason="ExternalProvisioning" message=")(?<wait>[Ww]aiting for a volume to be created[^".]{0,30}(?:"[^"]{1,253}"|[^']{0,30}'[^']{1,253}')?|(?:Waiting for |[^"]{0,120}?, (?:requeuing|retrying) in )[^"]{1,200}(?=".{0,400}? controller="))/,
      general: true,
      atInfo: 'always',
      harm: 'brief',
      routineForMs: 900_000,
      tags: ['waiting'],
      meaning: 'The controller cannot go on with this object until something else is done, and looks again later.',
      harmless: 'For as long as that usually takes.',
      sample: klog('I', 'cart.go', '"Waiting for the database" controller="cart" namespace="shop" name="blue"'),
    },
    {
      id: 'reconcile-step-failed',
      title: 'A step of a reconcile failed',
      headline: '{who} fails to reconcile: {summary}',
      pattern: /" reconcileID="/,
      general: true,
      atInfo: 'never',
      harm: 'brief',
      routineAt: 'stop',
      tags: ['wrapper'],
      meaning: 'The controller logged this while it worked on the object that the fields name.',
      harmless: 'A few times in a row.',
      sample: klog(
        'E',
        'cart.go',
        '"Cannot price the cart" err="no address" controller="cart" name="blue" reconcileID="a1"',
      ),
    },
    {
      id: 'controller-sync-failed',
      title: 'A controller could not sync an object',
      headline: '{who} fails to sync: {reason}',
      pattern:
        /(?:[Ss]ync|[Ee]rror syncing(?: (?!pod)(?<kind>[A-Za-z]{2,40}))?) ["'](?<name>[\w.-]{1,63}\/[\w.-]{1,253})["'](?: failed with|:|,)|[Ee]rror processing (?<service>service) \S+ \(/,
      general: true,
      harm: 'brief',
      routineAt: 'start-or-stop',
      tags: ['wrapper'],
      meaning: 'The controller failed on this object and will try it again.',
      harmless: 'A few times in a row.',
      sample: klog('E', 'replica_set.go', 'sync "shop/cart-5d7f8" failed with Pod "cart" is invalid'),
    },
    {
      id: 'hpa-no-metrics',
      title: 'An autoscaler has no metrics',
      headline: 'The autoscaler of {who} cannot compute its replicas: {reason}',
      pattern:
        /failed to compute desired number of replicas(?: based on listed metrics for (?<kind>\w{1,63})\/(?<name>[\w.-]{1,63}\/[\w.-]{1,253}))?/,
      harm: 'brief',
      lastsAfterMs: 120_000,
      meaning: 'The HorizontalPodAutoscaler cannot scale until it can read its metrics.',
      harmless: 'For a minute after its pods start.',
      causes: [
        'The metrics API is unavailable.',
        'A container has no request for the resource that the autoscaler measures.',
      ],
      checks: [
        { purpose: 'Read the conditions of the autoscalers.', command: 'kubectl -n {namespace} describe hpa' },
        API_SERVICES,
      ],
      link: LINKS.autoscaling,
      sample: klog(
        'E',
        'horizontal.go',
        'failed to compute desired number of replicas based on listed metrics for Deployment/shop/cart',
      ),
    },
    {
      id: 'acme-self-check-failed',
      title: 'An ACME challenge fails its self check',
      headline: '{who} fails its ACME self check: {reason}',
      pattern: /propagation check failed/,
      harm: 'brief',
      lastsAfterMs: 180_000,
      meaning:
        'cert-manager cannot see its own challenge answer from outside, so it does not ask for the certificate yet.',
      harmless: 'For a minute or two, until the Ingress or the DNS record is live.',
      causes: [
        'The domain does not lead to this ingress controller.',
        "The solver's Ingress has no class, or another rule takes its path.",
      ],
      checks: [
        { purpose: 'Read the state of the challenges.', command: 'kubectl describe challenges --all-namespaces' },
      ],
      link: 'https://cert-manager.io/docs/troubleshooting/acme/',
      sample: klog('E', 'sync.go', '"propagation check failed" err="DNS record not yet propagated"'),
    },
    {
      id: 'ingress-without-class',
      title: 'An Ingress is ignored',
      headline: '{who} is ignored, as it has no valid IngressClass',
      pattern: /[Ii]gnoring ingress.{0,500}?does not contain a valid IngressClass/,
      harm: 'real',
      meaning: 'The Ingress names no class and there is no default one, so this controller does not serve it.',
      harmless: 'If another controller is meant to serve it.',
      checks: [{ purpose: 'List the classes, for spec.ingressClassName.', command: 'kubectl get ingressclasses' }],
      link: LINKS.ingress,
      sample: klog(
        'I',
        'store.go',
        '"Ignoring ingress because of error while validating ingress class" ingress="shop/web" error="ingress does not contain a valid IngressClass"',
      ),
    },
    {
      id: 'ingress-reference-missing',
      title: 'An object that the ingress controller needs is missing',
      headline: '{who} is needed by the ingress controller, but does not exist',
      pattern:
        /Error (?:getting|obtaining Endpoints for) (?<kind>ConfigMap|Service|SSL certificate) "(?<name>[^"]{1,320})": (?:no object matching key|local SSL certificate)/,
      harm: 'brief',
      meaning: 'An Ingress or a flag of the controller names an object that is not in the cluster.',
      harmless: 'While that object is being created.',
      link: LINKS.ingress,
      sample: klog(
        'W',
        'controller.go',
        'Error obtaining Endpoints for Service "shop/web": no object matching key "shop/web" in local store',
      ),
    },
    {
      id: 'ingress-backend-empty',
      title: 'A Service behind an Ingress has no ready pods',
      headline: '{who} has no ready pods, so its Ingress answers 503',
      pattern: /(?<kind>Service) "(?<name>[^"]{1,320})" does not have any active Endpoint/,
      harm: 'brief',
      lastsAfterMs: 120_000,
      meaning: 'The ingress controller has nowhere to send requests for this Service.',
      harmless: 'While its pods start.',
      causes: ['Its pods are not ready.', "The Service's selector or port matches no pod."],
      link: LINKS.ingress,
      sample: klog('W', 'controller.go', 'Service "shop/web" does not have any active Endpoint.'),
    },
  ],
});
