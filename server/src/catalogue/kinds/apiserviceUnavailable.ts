import { howOften } from '../../util/wording';
import { API_SERVICES, WARNING_EVENTS } from '../checks';
import { defineKind } from '../kind';
import { klog } from '../samples';

export default defineKind({
  id: 'apiservice-unavailable',
  label: 'aggregated API down',
  summary: 'An aggregated API did not answer.',
  meaning:
    'The server behind an APIService did not answer. Its API fails, discovery is incomplete, and autoscaling or namespace deletion can stall.',
  harmless: 'For a minute while its pod starts.',
  causes: [
    'Its pod is down or not ready.',
    'The control plane cannot reach the pod network.',
    'It was uninstalled and its APIService was left behind.',
  ],
  checks: [API_SERVICES, WARNING_EVENTS],
  cannotProve: 'The log cannot tell a dead backend from a blocked path to it.',

  phrase: () => 'an unavailable aggregated API',
  // Its probe is retried about once a minute for as long as the fault lasts.
  burstGapMs: 150_000,
  burstWeight: 40,
  subject({ match: { values } }) {
    const name = values.apiservice ?? (values.group && `${values.version}.${values.group}`);
    return name ? { type: 'api', name } : undefined;
  },
  recursBy: () => undefined,
  describeBurst(events, { best, subject }) {
    const what = subject ? `Aggregated API ${subject.name} is unavailable` : best.match.entry?.title;
    return { title: `${what}${howOften(events)}`, severity: events.length > 1 ? 'warning' : 'info' };
  },

  messages: [
    {
      id: 'apiservice-probe-failed',
      title: 'An aggregated API does not answer',
      pattern: /(?:\b(?<apiservice>v\d[\w.-]{1,253}) failed with: )?failing or missing response from/,
      harm: 'brief',
      meaning:
        'The apiserver cannot reach the server behind this APIService. Its API answers 503, discovery is incomplete and namespace deletion can hang.',
      harmless: 'For a minute while its pod starts.',
      causes: ['The pod is down or not ready.', 'The control plane cannot reach the pod network.'],
      checks: [
        {
          purpose: 'Read the condition and find the Service behind it.',
          command: 'kubectl describe apiservice {apiservice}',
        },
        API_SERVICES,
      ],
      sample: klog(
        'E',
        'available_controller.go',
        'v1.shop.test failed with: failing or missing response from https://10.96.0.9:443/apis/shop.test/v1: bad status 503',
      ),
    },
    {
      id: 'apiservice-openapi-failed',
      title: "An aggregated API's schema could not be fetched",
      pattern: /(?:loading OpenAPI spec for|Error updating APIService) "(?<apiservice>[^"]+)"/,
      harm: 'brief',
      routineAt: 'start-or-stop',
      meaning:
        'The server behind this APIService did not return its OpenAPI document, usually because it is unavailable.',
      harmless: 'While its pod starts, or if the APIService is Available and only lacks a schema.',
      checks: [
        {
          purpose: 'Read the condition and find the Service behind it.',
          command: 'kubectl describe apiservice {apiservice}',
        },
      ],
      sample: klog('E', 'controller.go', 'loading OpenAPI spec for "v1.shop.test" failed with: ResponseCode: 503'),
    },
    {
      id: 'discovery-incomplete',
      title: 'API discovery is incomplete',
      pattern:
        /(?:unable to retrieve the complete list of server APIs|couldn't get resource list for|failed to discover some groups|stale GroupVersion discovery|DiscoveryManager: Failed to download discovery)(?!.{0,400}?dial tcp )(?:.{0,30}?\b(?<group>[a-z\d-]{1,63}\.[a-z\d.-]{1,200})\/(?<version>v\d\w{0,12}))?/,
      quotable: 'unavailable',
      general: true,
      harm: 'brief',
      routineAt: 'start-or-stop',
      meaning:
        'The API groups named here did not answer discovery. Garbage collection, quota and namespace deletion wait for them.',
      harmless: 'For a minute while an aggregated API starts.',
      checks: [API_SERVICES],
      sample: klog(
        'E',
        'sync.go',
        'unable to retrieve the complete list of server APIs: shop.test/v1: the server is currently unable to handle the request',
      ),
    },
  ],
});
