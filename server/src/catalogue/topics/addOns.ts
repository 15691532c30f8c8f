import type { TopicMessage } from '../message';
import { NODES } from '../checks';
import { LINKS } from '../links';
import { klog } from '../samples';

export const ADD_ONS: readonly TopicMessage[] = [
  {
    id: 'node-scrape-failed',
    title: "The kubelet's metrics cannot be scraped",
    pattern: /Failed to scrape node|unable to fully (?:collect|scrape) metrics/,
    harm: 'brief',
    lastsAfterMs: 60_000,
    kind: 'other-error',
    meaning: 'metrics-server has no data for this node, so kubectl top and autoscalers lack its pods.',
    harmless: 'While a node joins or leaves.',
    causes: ["The kubelet's serving certificate is self-signed or lacks its address.", 'Port 10250 is blocked.'],
    checks: [NODES],
    link: LINKS.metrics,
    sample: klog('E', 'scraper.go', '"Failed to scrape node" err="request failed, status: 500" node="n1"'),
  },
  {
    id: 'nginx-config-rejected',
    title: 'NGINX rejects its configuration',
    headline: 'NGINX rejects its configuration: {why}',
    pattern: /\[emerg\] (?:\d{1,9}#\d{1,9}: )?(?<why>[^\n]{1,200}?) in \/\S{1,200}:\d/,
    harm: 'real',
    kind: 'other-error',
    meaning:
      'The ingress controller goes on with its last good configuration, so no change to any Ingress takes effect.',
    causes: ["A snippet annotation on an Ingress, or a value in the controller's ConfigMap, is wrong."],
    sample: klog('E', 'controller.go', 'nginx: [emerg] unknown directive "cart" in /tmp/nginx/nginx-cfg1:512'),
  },
  {
    id: 'nginx-upstream-failed',
    title: 'NGINX cannot reach a backend',
    headline: 'NGINX gets no answer from the backend {backend}: {why}',
    pattern:
      /(?:connect\(\) failed|upstream timed out) \(\d{1,5}: (?<why>[^)]{1,80})\) while .{0,2000}?upstream: "\w{1,9}:\/\/(?<backend>[^/"]{1,260})/,
    harm: 'brief',
    kind: 'other-error',
    meaning: 'A pod behind an Ingress did not take a request. NGINX tries another, or answers 502 or 504.',
    harmless: 'For a moment while pods are replaced.',
    causes: ['The pod does not listen on the port that its Service names.', 'The pod is stopping or overloaded.'],
    sample: klog(
      'E',
      'nginx.go',
      'connect() failed (111: Connection refused) while connecting to upstream, upstream: "http://10.244.0.7:8080/"',
    ),
  },
  {
    id: 'dns-upstream-failed',
    title: 'CoreDNS cannot resolve names upstream',
    pattern: /plugin\/errors: \d+ \S+ [A-Z]{1,5}: /,
    general: true,
    harm: 'brief',
    kind: 'other-error',
    meaning: 'The resolver that CoreDNS forwards to did not answer, so the client got SERVFAIL.',
    harmless: 'Now and then: clients retry.',
    causes: ['The upstream resolver is down.', 'A firewall or the pod network drops port 53.'],
    checks: [
      {
        purpose: 'Read the forward line of the Corefile.',
        command: 'kubectl -n kube-system get configmap coredns -o yaml',
      },
    ],
    link: LINKS.dns,
    sample: '[ERROR] plugin/errors: 2 shop.test. A: read udp 10.244.0.2:40000->10.0.0.53:53: i/o timeout',
  },
];
