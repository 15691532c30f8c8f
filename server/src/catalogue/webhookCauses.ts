import type { Advice, Check } from './advice';
import { callCauseOf, withoutUrls } from './callCauses';
import { WEBHOOK_CONFIGURATIONS, WEBHOOK_LOG } from './checks';
import { WEBHOOK_TIME } from './metrics';

export type WebhookCause =
  | 'timeout'
  | 'canceled'
  | 'connection-refused'
  | 'connection-reset'
  | 'unreachable'
  | 'dns'
  | 'service-not-found'
  | 'no-endpoints'
  | 'cert-unknown-authority'
  | 'cert-wrong-name'
  | 'cert-expired'
  | 'http-error'
  | 'invalid-response'
  | 'unknown'
  | 'other';

const ENDPOINTS: Check = {
  purpose: "See whether the webhook's Service has ready endpoints, and on which port.",
  command: 'kubectl -n {namespace} get endpointslices -l kubernetes.io/service-name={service}',
};
const PODS: Check = {
  purpose: "See whether the webhook's pods are ready or restarting.",
  command: 'kubectl -n {namespace} get pods -o wide',
};
const POLICIES: Check = {
  purpose: 'See whether a network policy keeps the apiserver out.',
  command: 'kubectl -n {namespace} get networkpolicies',
};
const CERTIFICATES: Check = {
  purpose: "Find the Secret that holds the webhook's serving certificate.",
  command: 'kubectl -n {namespace} get secrets --field-selector type=kubernetes.io/tls',
};

const SERVED_CERTIFICATE: Check = {
  purpose:
    "Decode that Secret's tls.crt and read its dates, names and issuer with openssl x509 -noout -text. If they are right, the pod is still serving an older certificate and needs a restart.",
};

export const WEBHOOK_CAUSES: Record<WebhookCause, Advice & { title: string }> = {
  timeout: {
    title: 'no answer in time',
    meaning: 'The webhook did not answer within its timeout, and each request waited that long.',
    causes: [
      'The webhook is overloaded or waits for something slow.',
      'A firewall or network policy drops the packets.',
    ],
    checks: [WEBHOOK_LOG, PODS, WEBHOOK_TIME, POLICIES, WEBHOOK_CONFIGURATIONS],
  },
  canceled: {
    title: 'the client gave up first',
    meaning: 'The request ended while the webhook call was still open.',
    harmless: 'A few of them: clients do disconnect.',
    causes: ["The webhook takes longer than the client's own timeout."],
    checks: [WEBHOOK_LOG, WEBHOOK_CONFIGURATIONS],
  },
  'connection-refused': {
    title: 'connection refused',
    meaning: "Nothing was listening at the webhook's address.",
    harmless: 'For a short while as its pod starts, if the webhook fails open.',
    causes: [
      'No pod is ready, so the Service rejects connections.',
      "The Service's targetPort is not the port that the webhook listens on.",
    ],
    checks: [ENDPOINTS, PODS, WEBHOOK_LOG],
  },
  'connection-reset': {
    title: 'the connection was dropped',
    meaning: 'The webhook accepted the connection and closed it without an answer.',
    causes: ['Its pod crashed, ran out of memory or was being replaced.', 'A proxy or sidecar closed the connection.'],
    checks: [PODS, WEBHOOK_LOG],
  },
  unreachable: {
    title: 'its address is unreachable',
    meaning: "The apiserver could not open a connection to the webhook's address.",
    causes: [
      'A firewall or network policy blocks the control plane.',
      "The pod network is broken, or the pod's node is down.",
    ],
    checks: [ENDPOINTS, POLICIES, PODS],
  },
  dns: {
    title: 'its name does not resolve',
    meaning: "The apiserver could not look up the webhook's host name.",
    causes: [
      "The URL uses a cluster name, but the apiserver uses its host's resolver.",
      'The name is misspelt, or the DNS server is down.',
    ],
    checks: [WEBHOOK_CONFIGURATIONS],
  },
  'service-not-found': {
    title: 'its Service does not exist',
    meaning: 'The webhook is registered, but the Service that it names is missing.',
    harmless: 'For a short while during an install, if the webhook fails open.',
    causes: [
      'The configuration was applied before the Service.',
      'The application was removed and its webhook configuration was left behind.',
    ],
    checks: [
      {
        purpose: 'See whether the Service exists now, and since when.',
        command: 'kubectl -n {namespace} get service {service}',
      },
      WEBHOOK_CONFIGURATIONS,
    ],
  },
  'no-endpoints': {
    title: 'its Service has no ready pods',
    meaning: 'The Service exists, but no ready pod stands behind it.',
    harmless: 'For a short while as its pod starts, if the webhook fails open.',
    causes: [
      'The pods are starting, crashing, unschedulable or scaled to zero.',
      "The Service's selector matches no pod.",
      'The webhook blocks the creation of its own pods.',
    ],
    checks: [ENDPOINTS, PODS],
  },
  'cert-unknown-authority': {
    title: 'its certificate is not trusted',
    meaning: "The webhook's certificate is not signed by the caBundle in its configuration.",
    causes: ['The certificate was reissued and the caBundle was not updated.', 'The CA injector is not running.'],
    checks: [WEBHOOK_CONFIGURATIONS, CERTIFICATES, SERVED_CERTIFICATE],
  },
  'cert-wrong-name': {
    title: 'its certificate is for another name',
    meaning:
      "The webhook's certificate does not list the name that the apiserver calls: for a Service, name.namespace.svc.",
    causes: [
      'The webhook was installed under another name or namespace.',
      'The certificate has a Common Name but no subject alternative names.',
    ],
    checks: [CERTIFICATES, SERVED_CERTIFICATE, WEBHOOK_CONFIGURATIONS],
  },
  'cert-expired': {
    title: 'its certificate has expired',
    meaning: "The webhook's certificate, or its CA, is outside its period of validity.",
    causes: ['Renewal failed.', 'The pod has not loaded the renewed certificate.', 'A clock is wrong.'],
    checks: [CERTIFICATES, SERVED_CERTIFICATE, PODS],
  },
  'http-error': {
    title: 'it answered with an HTTP error',
    meaning: 'The webhook was reached, but returned an error status instead of a review.',
    causes: [
      'The webhook failed internally.',
      'The path in its configuration is wrong.',
      'A proxy in front of it answered instead.',
    ],
    checks: [WEBHOOK_LOG, WEBHOOK_CONFIGURATIONS],
  },
  'invalid-response': {
    title: 'its answer was not valid',
    meaning: 'The webhook answered with something other than a well-formed review of this request.',
    causes: ['It does not echo the uid, apiVersion or kind.', 'The port or path belongs to another server.'],
    checks: [WEBHOOK_LOG, WEBHOOK_CONFIGURATIONS],
  },
  unknown: {
    title: 'the audit log does not say why',
    meaning:
      "An audit event names the webhook that failed and was skipped. Only the apiserver's own log gives the error.",
    checks: [{ purpose: 'Search the apiserver\'s log of the same time for "failing open".' }, WEBHOOK_CONFIGURATIONS],
  },
  other: {
    title: 'the call failed',
    meaning: 'The call failed for a less common reason, given at the end of the message.',
    checks: [WEBHOOK_LOG, ENDPOINTS, WEBHOOK_CONFIGURATIONS],
  },
};

/** Tried before the causes of any call, because the body of a webhook's answer can quote any other error. */
const SIGNS: readonly (readonly [WebhookCause, RegExp])[] = [
  [
    'http-error',
    /an error on the server \(|the server (?:responded with|could not find|is currently unable|rejected our|does not allow|has asked for|has received too many|was unable to return)|status code \d{3}|failed to call webhook: (?:unknown|Unauthorized|Forbidden)"?(?:$| logger=)/,
  ],
  [
    'invalid-response',
    /invalid webhook response|webhook response was absent|expected (?:webhook )?response|couldn't get version\/kind|json parse error|cannot unmarshal|invalid character|illegal base64|no kind "|HTTP response to HTTPS client|does not look like a TLS handshake|malformed HTTP|0-length response|serializer for [^\n]{1,100} doesn't exist|Object '\w+' is missing|converting \(\S{1,40}Review\)/,
  ],
  ['service-not-found', /services? \\?"[^"]{1,253}" not found/],
  ['no-endpoints', /no endpoints available/],
];

/** Why a webhook call failed, from the error that the apiserver logged. */
export function webhookCauseOf(errorText: string): WebhookCause {
  const text = withoutUrls(errorText);
  const cause = SIGNS.find(([, sign]) => sign.test(text))?.[0] ?? callCauseOf(text);
  return cause && cause in WEBHOOK_CAUSES ? (cause as WebhookCause) : 'other';
}
