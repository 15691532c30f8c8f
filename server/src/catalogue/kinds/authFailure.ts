import { plural } from '../../util/wording';
import { NODES } from '../checks';
import { defineKind } from '../kind';
import { klog, zap } from '../samples';

export default defineKind({
  id: 'auth-failure',
  label: 'authentication or access failure',
  summary: 'Requests could not be authenticated or authorized, or the webhook that decides that failed.',
  meaning: 'Credentials were not accepted, or did not allow the request.',
  harmless: 'A few, from a pod that was just deleted.',
  causes: [
    'An expired certificate or token.',
    'A rotated CA or signing key.',
    'A missing role binding.',
    'A wrong clock.',
  ],
  checks: [
    {
      purpose: 'Find the responses with code 401 or 403 in the audit log: they give the source address and user agent.',
    },
    {
      purpose: 'On a kubeadm control plane, see when each certificate expires.',
      command: 'kubeadm certs check-expiration',
    },
  ],
  cannotProve: "The apiserver's log seldom names the client that failed to authenticate.",

  phrase: ({ count }) => plural(count, 'auth failure'),
  // A refused client retries about once a minute for as long as the fault lasts.
  burstGapMs: 150_000,
  burstKey: (event) => event.match.entry,
  recursBy: ({ event }) => event?.match.entry?.id,

  messages: [
    {
      id: 'etcd-connection-rejected',
      title: 'etcd rejected a connection',
      pattern: /rejected connection(?:"| on | from )/,
      general: true,
      ignoredAtInfo: true,
      harm: 'brief',
      meaning: 'The TLS handshake with a client or peer failed.',
      harmless: 'If the remote address is a scanner or a probe.',
      causes: ['An expired or untrusted certificate.', 'A client that speaks plain HTTP.'],
      sample: zap('warn', 'embed/config_logging.go', 'rejected connection', {
        error: 'remote error: tls: bad certificate',
      }),
    },
    {
      id: 'oidc-provider-unreachable',
      title: 'The OIDC provider cannot be used',
      pattern: /oidc authenticator: initializing plugin/,
      ignoredAtInfo: true,
      harm: 'brief',
      meaning:
        "The apiserver could not fetch the provider's discovery document, and tries again every 10 s. Until it can, every OIDC token is refused.",
      harmless: 'While a provider that runs in this cluster is still starting.',
      causes: [
        'The control plane cannot resolve or reach the issuer.',
        "The apiserver does not trust the CA of the issuer's certificate.",
        'The configured issuer URL is not the one that the provider gives.',
      ],
      checks: [
        { purpose: 'From a control plane node, fetch the URL in the error with the CA file that the apiserver uses.' },
      ],
      sample: klog(
        'E',
        'oidc.go',
        'oidc authenticator: initializing plugin: Get "https://id.example.org/.well-known/openid-configuration": EOF',
      ),
      nearMiss: klog(
        'E',
        'authentication.go',
        '"Unable to authenticate the request" err="oidc: authenticator not initialized"',
      ),
    },
    {
      id: 'auth-webhook-failed',
      title: 'The authentication or authorization webhook failed',
      pattern: /Failed to make webhook (?:authorizer|authenticator) request/,
      ignoredAtInfo: true,
      harm: 'real',
      meaning:
        'The service that decides on identity or access did not answer, so requests that depend on it are refused.',
      checks: [
        { purpose: 'Check the server named in the error. For a kubelet or an aggregated API it is the apiserver.' },
      ],
      sample: klog('E', 'webhook.go', 'Failed to make webhook authorizer request: EOF'),
    },
    {
      id: 'auth-certificate-rejected',
      title: 'A client certificate was rejected',
      pattern: /Unable to authenticate the request[^]{0,400}?x509: /,
      ignoredAtInfo: true,
      harm: 'real',
      meaning: 'A client presented a certificate that is expired, not yet valid or signed by another CA, and got 401.',
      causes: ['The certificate was not renewed.', 'The CA was rotated.', 'A clock is wrong.'],
      checks: [
        {
          purpose: 'On a kubeadm control plane, see when each certificate expires.',
          command: 'kubeadm certs check-expiration',
        },
        NODES,
      ],
      sample: klog(
        'E',
        'authentication.go',
        '"Unable to authenticate the request" err="x509: certificate has expired or is not yet valid"',
      ),
    },
    {
      id: 'auth-failed',
      title: 'A request could not be authenticated',
      pattern: /Unable to authenticate the request/,
      general: true,
      ignoredAtInfo: true,
      harm: 'brief',
      routineAt: 'start-or-stop',
      meaning: 'A client sent credentials that the apiserver does not accept, and got 401. The line does not say who.',
      harmless: 'For a short while after a pod or its service account is deleted.',
      causes: [
        'An expired token that the client does not reload.',
        'The service account signing key changed.',
        'The OIDC provider cannot be reached.',
      ],
      checks: [
        { purpose: 'Find the responses with code 401 in the audit log: they give the source address and user agent.' },
      ],
      sample: klog('E', 'authentication.go', '"Unable to authenticate the request" err="invalid bearer token"'),
    },
    {
      id: 'tls-handshake-failed',
      title: 'A TLS handshake failed',
      pattern: /TLS handshake error from/,
      general: true,
      harm: 'brief',
      routineAt: 'start-or-stop',
      meaning:
        'A client could not set up TLS. "bad certificate" and "unknown certificate authority" mean that it does not trust this server.',
      harmless: 'If the address is a scanner or a probe.',
      causes: [
        'The client holds an old CA.',
        'The serving certificate has expired or lacks the name that the client uses.',
      ],
      sample: klog('I', 'log.go', 'http: TLS handshake error from 10.0.0.7:40000: remote error: tls: bad certificate'),
    },
    {
      id: 'rbac-not-ready',
      title: 'A control plane component is not authorized yet',
      pattern: /is forbidden: User "system:kube-(?:scheduler|controller-manager)" cannot/,
      quotable: 'access',
      ignoredAtInfo: true,
      overrides: ['rbac-forbidden'],
      harm: 'brief',
      routineAt: 'first-boot',
      meaning:
        'The apiserver refused a built-in component, as it does until it has created and loaded the default RBAC roles.',
      harmless: 'In the first seconds after the apiserver starts.',
      checks: [
        {
          purpose: 'If it lasts, see whether the default bindings exist.',
          command: 'kubectl get clusterrolebinding system:kube-scheduler system:kube-controller-manager',
        },
      ],
      sample: klog('E', 'sync.go', 'pods is forbidden: User "system:kube-scheduler" cannot list resource "pods"'),
    },
    {
      id: 'rbac-forbidden',
      title: 'A request was forbidden',
      pattern: /forbidden: User "(?<user>[^"]+)" cannot/,
      quotable: 'access',
      ignoredAtInfo: true,
      harm: 'real',
      routineAt: 'start-or-stop',
      meaning: 'The client is known but no role allows this request.',
      harmless: 'In the first seconds after the apiserver starts.',
      checks: [{ purpose: 'List what this user may do.', command: 'kubectl auth can-i --list --as={user}' }],
      sample: klog(
        'E',
        'sync.go',
        'pods is forbidden: User "system:serviceaccount:shop:cart" cannot list resource "pods"',
      ),
    },
    {
      id: 'unauthorized',
      title: "The client's credentials were refused",
      pattern: /(?:: |err=")Unauthorized\b|the server has asked for the client to provide credentials/,
      quotable: 'access',
      ignoredAtInfo: true,
      harm: 'real',
      routineAt: 'start-or-stop',
      meaning: 'The apiserver answered 401 to this client.',
      causes: ['Its certificate or token has expired.', 'The CA or the signing key changed.'],
      checks: [{ purpose: 'Find "Unable to authenticate the request" in the apiserver\'s log: it gives the reason.' }],
      sample: klog('E', 'sync.go', 'sync failed: Unauthorized'),
    },
    {
      id: 'server-certificate-rejected',
      title: "A server's certificate was rejected",
      pattern: /x509: certificate (?:has expired|signed by unknown authority|is valid for)/,
      quotable: 'access',
      ignoredAtInfo: true,
      harm: 'real',
      meaning: 'This process does not trust the server that it called.',
      causes: ['The certificate has expired.', 'It is signed by another CA, or lacks the name used.'],
      checks: [
        {
          purpose: 'On a kubeadm control plane, see when each certificate expires.',
          command: 'kubeadm certs check-expiration',
        },
      ],
      sample: klog(
        'E',
        'sync.go',
        'Get "https://10.0.0.1:6443/version": x509: certificate signed by unknown authority',
      ),
    },
  ],
});
