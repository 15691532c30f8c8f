// The commands that find a value which a check needs and the log lacks.
import type { Check } from './advice';
import { API_SERVICES, CONVERSION_SERVICES, NODES } from './checks';

interface Finder {
  /** The placeholders that it finds. */
  finds: string[];
  /** It is offered only where the log has this value. */
  given?: string;
  check: Check;
}

const WEBHOOK_SERVICES: Check = {
  purpose: "Find the webhook's configuration, and the namespace and name of its Service.",
  command:
    "kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations -o 'custom-columns=KIND:.kind,NAME:.metadata.name,WEBHOOK:.webhooks[*].name,NAMESPACE:.webhooks[*].clientConfig.service.namespace,SERVICE:.webhooks[*].clientConfig.service.name,URL:.webhooks[*].clientConfig.url'",
};

/** The first that fits is used. */
export const FINDERS: Finder[] = [
  { finds: ['service', 'namespace'], given: 'conversion', check: CONVERSION_SERVICES },
  { finds: ['service', 'namespace'], given: 'webhook', check: WEBHOOK_SERVICES },
  { finds: ['service'], check: WEBHOOK_SERVICES },
  {
    finds: ['namespace'],
    given: 'kind',
    check: {
      purpose: 'Find the object, and its namespace if it has one.',
      command: 'kubectl get {kind} --all-namespaces --field-selector metadata.name={name}',
    },
  },
  {
    finds: ['pod', 'namespace'],
    check: { purpose: 'Find the pod and its namespace.', command: 'kubectl get pods --all-namespaces -o wide' },
  },
  { finds: ['node'], check: NODES },
  { finds: ['apiservice'], check: API_SERVICES },
];
