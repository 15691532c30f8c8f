import type { TopicMessage } from '../message';
import { WHAT_WAS_SLOW } from '../checks';
import { klog } from '../samples';

export const AUTH: readonly TopicMessage[] = [
  {
    id: 'auth-interrupted',
    title: 'A request ended before its credentials were checked',
    pattern:
      /Unable to authenticate the request[^]{0,400}?(?:context canceled|etcdserver: |(?:[,"]|error:) ?context deadline exceeded|Get "?https:\/\/[^\s/]{1,260}\/api\/v1\/)|Failed to make webhook (?:authorizer|authenticator) request[^]{0,400}?context canceled/,
    overrides: ['auth-certificate-rejected', 'auth-webhook-failed'],
    harm: 'brief',
    kind: 'other-error',
    routineAt: 'start-or-stop',
    meaning:
      'The check was cut short because the client left or a lookup failed. The credentials may well be valid, even where the message calls the token invalid.',
    harmless: 'Now and then. Many at once follow from a slow or failing etcd.',
    checks: [WHAT_WAS_SLOW],
    sample: klog(
      'E',
      'authentication.go',
      '"Unable to authenticate the request" err="[invalid bearer token, context canceled]"',
    ),
    nearMiss: klog('E', 'authentication.go', '"Unable to authenticate the request" err="invalid bearer token"'),
  },
  {
    id: 'tls-handshake-closed',
    title: 'A client left during the TLS handshake',
    pattern:
      /TLS handshake error from \S+ (?:EOF|[^\n]{0,160}?(?:connection reset by peer|use of closed network connection|broken pipe))/,
    harm: 'none',
    meaning: 'Something connected and hung up before TLS was set up.',
    harmless: 'Load balancer health checks and port probes do this all day.',
    sample: klog('I', 'log.go', 'http: TLS handshake error from 10.0.0.7:40000: EOF'),
  },
  {
    id: 'delegated-auth-notice',
    title: 'Delegated authentication is not fully set up',
    pattern:
      /No auth(?:entication|orization)-kubeconfig provided|Unable to get configmap\/extension-apiserver-authentication|Error looking up in-cluster authentication configuration|Continuing without authentication configuration|To require authentication configuration lookup to succeed|Auth(?:entication|orization) is disabled|AnonymousAuth is not allowed with the AlwaysAllow/,
    harm: 'none',
    meaning: "This concerns who may call the component's own port, such as /metrics.",
    harmless:
      'It does not affect the work of the component, and is common when it starts before the apiserver is ready.',
    sample: klog(
      'W',
      'authentication.go',
      'Continuing without authentication configuration. This may treat all requests as anonymous.',
    ),
  },
  {
    id: 'health-probe-forbidden',
    title: 'An anonymous health probe came too early',
    pattern: /User "system:anonymous" cannot get path "\/(?:healthz|readyz|livez)"/,
    quotable: 'harmless',
    overrides: ['rbac-forbidden'],
    harm: 'none',
    meaning: 'Anyone may read the health endpoints, but only once the apiserver has loaded its default roles.',
    harmless: 'It shows that the apiserver is up and answering.',
    sample: klog('W', 'api_server.go', 'forbidden: User "system:anonymous" cannot get path "/healthz"'),
  },
];
