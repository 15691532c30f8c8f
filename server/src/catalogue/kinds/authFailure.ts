import { howOften, listOf, plural } from '../../util/wording';
import { AUTH_WEBHOOK_ADDRESS, CERTIFICATE_DATES } from '../checks';
import { headlineOf } from '../headline';
import { defineKind, subjectInGroup } from '../kind';
import { LINKS } from '../links';
import { klog, zap } from '../samples';

const CERTIFICATE_CAUSES = ['cert-expired', 'cert-wrong-name', 'cert-unknown-authority'];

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
    CERTIFICATE_DATES,
  ],
  cannotProve:
    'The apiserver names a client that failed to authenticate only at -v=3 or in an audit log, and only by its own user agent and address.',

  phrase: ({ count }) => plural(count, 'auth failure'),
  phraseWithSubject: ({ count, worst }, name) =>
    `${plural(count, 'auth failure')} ${worst.subject?.type === 'address' ? 'at the webhook' : 'of'} ${name}`,
  // A refused client retries about once a minute for as long as the fault lasts.
  burstGapMs: 150_000,
  burstWeight: 40,
  causeCodes: ['forbidden', 'cloud-forbidden', 'own-cert-expired', ...CERTIFICATE_CAUSES],
  readsError: true,
  subject: subjectInGroup('client', 'user'),
  burstKey: ({ match: { entry, values } }) => `${entry?.id} ${values.user ?? values.caller}`,
  describeBurst(events, { best }) {
    const denied = events.flatMap(({ match: { values } }) => (values.verb ? `${values.verb} ${values.resource}` : []));
    const more = { who: best.program.name ?? 'The client', denied: listOf([...new Set(denied)]) };
    const { entry, error } = best.match;
    const cause = entry?.cause ?? CERTIFICATE_CAUSES.find((code) => code === error?.cause);
    return { title: headlineOf(best, more) + howOften(events), cause };
  },
  recursBy: ({ event }) => [event?.match.entry?.id, event?.match.values.caller].join(' ').trim(),
  inheritsErrorSeverity: true,

  messages: [
    {
      id: 'etcd-connection-rejected',
      title: 'etcd rejected a connection',
      pattern: /rejected connection(?:"| on | from )/,
      general: true,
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
      pattern: /Failed to make webhook (?<caller>authorizer|authenticator) request(?:: (?<error>[^]*))?/,
      harm: 'real',
      meaning:
        'The service that decides on identity or access did not answer, so requests that depend on it are refused.',
      checks: [
        {
          purpose:
            'From the host that logged this, see whether the server answers. For a kubelet or an aggregated API it is the apiserver.',
          command: 'curl -skv --max-time 5 https://{target}',
        },
        AUTH_WEBHOOK_ADDRESS,
      ],
      sample: klog('E', 'webhook.go', 'Failed to make webhook authorizer request: EOF'),
    },
    {
      id: 'auth-certificate-rejected',
      title: 'A client certificate was rejected',
      headline: 'A client certificate was rejected: {problem}',
      pattern:
        /Unable to authenticate the request[^]{0,400}?x509: (?<problem>[a-z ]{0,60}[a-z])?(?:: current time \S+ is after (?<expiry>[\dT:-]{19}Z))?(?:.{0,200}?certificate SN=(?<serial>\d{1,60}))?/,
      harm: 'real',
      tags: ['answers-401'],
      meaning: 'A client presented a certificate that is expired, not yet valid or signed by another CA, and got 401.',
      causes: ['The certificate was not renewed.', 'The CA was rotated.', 'A clock is wrong.'],
      checks: [
        {
          purpose: 'If the client is a kubelet, see whether its node still reports.',
          command: 'kubectl get node {node} -o wide',
          fallbacks: ['kubectl get nodes -o wide'],
        },
        CERTIFICATE_DATES,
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
      headline: 'A request could not be authenticated: {reason}',
      pattern: /Unable to authenticate the request/,
      general: true,
      harm: 'brief',
      routineAt: 'start-or-stop',
      tags: ['answers-401'],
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
      id: 'kubelet-without-serving-cert',
      title: 'The kubelet has no serving certificate, so logs, exec and metrics fail',
      pattern: /no serving certificate available for the kubelet/,
      atInfo: 'always',
      harm: 'brief',
      routineAt: 'start-or-stop',
      meaning: 'The kubelet asked the cluster for a serving certificate, and the request has not been approved.',
      harmless: 'For a moment on a new node.',
      causes: ['serverTLSBootstrap is on, and nothing approves the requests.'],
      checks: [{ purpose: 'Look for a Pending request from this node.', command: 'kubectl get csr' }],
      sample: klog(
        'I',
        'log.go',
        'http: TLS handshake error from 10.0.0.7:40000: no serving certificate available for the kubelet',
      ),
    },
    {
      id: 'tls-handshake-failed',
      title: 'A TLS handshake failed',
      pattern: /TLS handshake error from/,
      general: true,
      atInfo: 'always',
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
      headline: 'User {user} is forbidden to {denied}',
      pattern:
        /is forbidden: User "(?<user>system:kube-(?:scheduler|controller-manager))" cannot (?<verb>\w+) (?:resource ")?(?<resource>[\w./-]+)/,
      quotable: 'access',
      overrides: ['rbac-forbidden'],
      harm: 'brief',
      routineAt: 'cluster-start',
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
      headline: 'User {user} is forbidden to {denied}',
      pattern:
        /forbidden: User "(?<user>[^"]+)" cannot(?: (?<verb>\w+) (?:resource "|path ")?(?<resource>[\w./-]+)(?:" in API group "(?<group>[\w.-]{0,253})")?(?: in the namespace "(?<deniedIn>[\w-]{1,63})")?)?/,
      cause: 'forbidden',
      link: LINKS.rbac,
      quotable: 'access',
      harm: 'real',
      routineAt: 'cluster-start',
      meaning: 'The client is known but no role allows this request.',
      harmless: 'In the first seconds after the apiserver starts.',
      checks: [
        {
          purpose:
            'See what this user may do where it was refused. Unless it is a service account, add its groups with --as-group.',
          command: 'kubectl auth can-i --list --as={user} -n {deniedIn}',
          fallbacks: [
            'kubectl auth can-i {verb} {qualifiedResource} --subresource={subresource} --as={user} --all-namespaces',
            'kubectl auth can-i {verb} {qualifiedResource} --as={user} --all-namespaces',
          ],
        },
        {
          purpose: 'Find the bindings that name this user or its service account.',
          command: 'kubectl get rolebindings,clusterrolebindings --all-namespaces -o wide',
        },
      ],
      sample: klog(
        'E',
        'sync.go',
        'pods is forbidden: User "system:serviceaccount:shop:cart" cannot list resource "pods"',
      ),
    },
    {
      id: 'unauthorized',
      title: "The client's credentials were refused",
      headline: '{who} is unauthorized: the apiserver does not accept its credentials',
      pattern: /(?:: |err=")Unauthorized(?:"|$|\n|\])|the server has asked for the client to provide credentials/,
      quotable: 'access',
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
      headline: '{summary}',
      pattern:
        /x509: (?:certificate (?:has expired|signed by unknown authority|is valid for)|cannot validate certificate for)/,
      quotable: 'access',
      harm: 'real',
      meaning: 'This process does not trust the server that it called.',
      causes: ['The certificate has expired.', 'It is signed by another CA, or lacks the name used.'],
      checks: [CERTIFICATE_DATES],
      sample: klog(
        'E',
        'sync.go',
        'Get "https://10.0.0.1:6443/version": x509: certificate signed by unknown authority',
      ),
    },
    {
      id: 'own-certificate-expired',
      title: "The kubelet's own certificate has expired",
      headline: "The kubelet's client certificate has expired[, on {date}]",
      pattern:
        /part of the existing bootstrap client certificate (?:in \S+ )?is expired(?:: (?<date>\d{4}-\d\d-\d\d))?|The currently active client certificate has expired/,
      harm: 'real',
      cause: 'own-cert-expired',
      meaning:
        'The kubelet renews its certificate only while that is still valid. Now it needs a new kubeconfig or a bootstrap token.',
      causes: [
        'The node was off when renewal was due.',
        'kubelet.conf embeds a certificate instead of naming the rotated file.',
      ],
      checks: [CERTIFICATE_DATES],
      link: LINKS.certificates,
      sample: klog(
        'E',
        'bootstrap.go',
        'part of the existing bootstrap client certificate is expired: 2024-03-01 09:00:00 +0000 UTC',
      ),
    },
    {
      id: 'cloud-permission-denied',
      title: 'The cloud provider denied a request',
      headline: '{who} lacks a cloud permission: {user} is not authorized to perform {action}',
      pattern:
        /User: (?<user>arn:\S{1,300}?)(?:\/i-\w+|\/\d{10,20})? is not authorized to perform: (?<action>[\w:-]{1,100})/,
      quotable: 'access',
      overrides: ['cloud-request-denied'],
      harm: 'real',
      cause: 'cloud-forbidden',
      meaning: "The controller's IAM role has no policy that allows this call.",
      causes: ['The policy lacks the action.', "The pod runs with the node's role, because its own is not set up."],
      checks: [
        {
          purpose:
            'Read the policies of the role that the error names, and see whether it is the role that the pod should have.',
        },
      ],
      link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/troubleshoot_access-denied.html',
      sample: klog(
        'E',
        'sync.go',
        'User: arn:aws:sts::111122223333:assumed-role/nodes is not authorized to perform: ec2:CreateVolume',
      ),
    },
    {
      id: 'cloud-request-denied',
      title: 'The cloud provider denied a request',
      headline: '{who} is denied by its cloud provider ({code}): {reason}',
      pattern:
        /\b(?<code>AccessDenied(?:Exception)?|UnauthorizedOperation|InvalidClientTokenId|AuthorizationFailed|googleapi: Error 403(?!: (?:Quota|Rate Limit)))\b/,
      quotable: 'access',
      harm: 'real',
      cause: 'cloud-forbidden',
      routineAt: 'start-or-stop',
      meaning: "The cloud's API refused this controller's identity, or that identity lacks a permission.",
      causes: [
        'A role or policy lacks the permission.',
        "The link between the pod's service account and its cloud identity is wrong.",
      ],
      checks: [{ purpose: "Find the denied call in the cloud's audit log: it names the identity and the permission." }],
      sample: klog('E', 'sync.go', 'UnauthorizedOperation: You are not authorized to perform this operation'),
    },
  ],
});
