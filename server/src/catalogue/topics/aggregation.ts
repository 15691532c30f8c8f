import type { TopicMessage } from '../message';
import { API_SERVICES } from '../checks';
import { klog } from '../samples';

export const AGGREGATION: readonly TopicMessage[] = [
  {
    id: 'apiservice-conflict',
    title: 'Two updates of an APIService crossed',
    pattern: /Operation cannot be fulfilled on apiservices/,
    overrides: ['apiservice-probe-failed', 'apiservice-openapi-failed'],
    harm: 'none',
    meaning: 'Another writer changed the APIService first, and the update is retried.',
    harmless: 'It says nothing about the API behind it.',
    sample: klog(
      'E',
      'available_controller.go',
      'v1.shop.test failed with: Operation cannot be fulfilled on apiservices.apiregistration.k8s.io "v1.shop.test"',
    ),
  },
  {
    id: 'apiservice-requeue',
    title: "An aggregated API's schema will be fetched again",
    files: ['controller.go'],
    pattern: /action for item "?(?<apiservice>[\w.-]+)"?: Rate Limited Requeue/,
    harm: 'brief',
    meaning: 'Fetching the OpenAPI document failed and is retried with back-off. The error before it says why.',
    harmless: 'While its pod starts.',
    checks: [API_SERVICES],
    sample: klog(
      'I',
      'controller.go',
      'OpenAPI AggregationController: action for item v1.shop.test: Rate Limited Requeue.',
    ),
  },
  {
    id: 'proxy-no-request-info',
    title: 'An internal call to an aggregated API had no request info',
    pattern: /no RequestInfo found in the context/,
    harm: 'none',
    meaning: 'The apiserver fetched the schema of an aggregated API that is not available.',
    harmless: 'In itself. The error next to it names the API.',
    sample: klog('W', 'handler_proxy.go', 'no RequestInfo found in the context'),
  },
  {
    id: 'openapi-slow',
    title: 'Merging an OpenAPI schema was slow',
    pattern: /slow openapi aggregation of/i,
    harm: 'none',
    meaning: "Adding a CRD's schema to the OpenAPI document took over a second.",
    harmless: 'It runs in the background. Many seconds hint at too little CPU.',
    sample: klog('W', 'controller.go', 'slow openapi aggregation of "carts.shop.test": 1.3s'),
  },
];
