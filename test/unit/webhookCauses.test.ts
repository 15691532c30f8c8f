import { describe, expect, it } from 'vitest';
import { WEBHOOK_CAUSES, webhookCauseOf } from '../../server/src';

const post = (error: string) =>
  `failed calling webhook "gate.shop.test": failed to call webhook: Post "https://gate.shop.svc:443/check?timeout=10s": ${error}`;

const CASES = [
  ['timeout', post('context deadline exceeded')],
  [
    'timeout',
    post('net/http: request canceled while waiting for connection (Client.Timeout exceeded while awaiting headers)'),
  ],
  ['timeout', post('net/http: TLS handshake timeout')],
  ['timeout', 'Post https://10.0.0.9:8443/check?timeout=2s: context deadline exceeded'],
  ['canceled', post('context canceled')],
  ['connection-refused', post('dial tcp 10.96.0.9:443: connect: connection refused')],
  ['connection-reset', post('EOF')],
  ['connection-reset', post('read tcp 10.0.0.1:4000->10.96.0.9:443: read: connection reset by peer')],
  ['connection-reset', post('http2: client connection lost')],
  ['unreachable', post('dial tcp 10.96.0.9:443: i/o timeout')],
  ['unreachable', post('dial tcp 10.96.0.9:443: connect: no route to host')],
  ['dns', post('dial tcp: lookup gate.shop.svc on 10.0.0.2:53: no such host')],
  ['dns', post('dial tcp: lookup gate.shop.svc: i/o timeout')],
  ['dns', post('dial tcp: lookup gate.shop.svc on 10.0.0.2:53: read udp 10.0.0.2:53: connection refused')],
  ['service-not-found', post('service "gate" not found')],
  ['service-not-found', post('service \\"gate\\" not found')],
  ['no-endpoints', post('no endpoints available for service "gate"')],
  ['cert-unknown-authority', post('x509: certificate signed by unknown authority')],
  [
    'cert-wrong-name',
    post('tls: failed to verify certificate: x509: certificate is valid for a.svc, not gate.shop.svc'),
  ],
  ['cert-wrong-name', post('x509: certificate relies on legacy Common Name field, use SANs instead')],
  ['cert-expired', post('x509: certificate has expired or is not yet valid')],
  [
    'http-error',
    'an error on the server ("upstream: context deadline exceeded") has prevented the request from succeeding',
  ],
  ['http-error', 'failed to call webhook: the server could not find the requested resource'],
  ['invalid-response', 'received invalid webhook response: expected response.uid="a", got ""'],
  ['other', post('something new')],
  ['other', 'Post "https://gate.shop.svc/EOF?timeout=10s": something new'],
];

describe('webhookCauseOf', () => {
  it.each(CASES)('finds %s in %s', (cause, text) => {
    expect(webhookCauseOf(text)).toBe(cause);
  });

  it('can find every cause that has advice', () => {
    // An audit annotation has no error to read, and gives `unknown`.
    expect(new Set([...CASES.map(([, text]) => webhookCauseOf(text)), 'unknown'])).toEqual(
      new Set(Object.keys(WEBHOOK_CAUSES)),
    );
  });
});
