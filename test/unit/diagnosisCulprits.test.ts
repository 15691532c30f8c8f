import { describe, expect, it } from 'vitest';
import { webhookCauseOf } from '../../server/src';
import { diagnosed, line, trace } from './support';

const failed = (at: number, policy: string, error: string) =>
  line(
    'W',
    at,
    'dispatcher.go',
    `Failed calling webhook, failing ${policy} h.shop.test: failed calling webhook "h.shop.test": failed to call webhook: Post "https://h.shop.svc:443/x?timeout=10s": ${error}`,
  );

describe('conversion webhooks', () => {
  const convert = (end: number, ms: number) =>
    trace(end, ms, '"Call conversion webhook" custom-resource-definition:carts.shop.test,UID:1', 'Request completed');
  const get = (url: string) =>
    trace(10, 2000, `"Get" audit-id:a1,resource:x,scope:resource,url:${url},verb:GET`, 'About to write a response');

  it('blames the webhook, not etcd, for a read that waited for it', async () => {
    expect(await diagnosed(convert(9.99, 1980) + get('/apis/shop.test/v1/carts/a'))).toEqual([
      '09:00:08 warning webhook-slow ×1 carts.shop.test',
    ]);
  });

  it('does not blame it for a read of another resource', async () => {
    expect(await diagnosed(convert(9.99, 1980) + get('/api/v1/nodes/a'))).toContain('09:00:08 warning etcd-slow ×1');
  });

  it('adds up the short calls of one list', async () => {
    const calls = [9.2, 9.4, 9.6, 9.8].map((end) => convert(end, 190)).join('');
    expect(await diagnosed(calls + trace(9.81, 820, '"List etcd3" key:/shop.test/carts,limit:500'))).toEqual([
      '09:00:08 warning webhook-slow ×4 carts.shop.test',
    ]);
  });

  it("counts the watch cache's warning and error as one call", async () => {
    const error = 'failed to list: conversion webhook for shop.test/v1, Kind=Cart failed: EOF';
    const log =
      line('W', 1, 'reflector.go', error) +
      line('E', 1, 'cacher.go', `cacher (carts.shop.test): unexpected ListAndWatch error: ${error}`);
    expect(await diagnosed(log)).toEqual(['09:00:01 error webhook-failed ×1 shop.test/v1, Kind=Cart connection-reset']);
  });
});

describe('admission webhooks', () => {
  const call = (end: number, ms: number, step?: string) =>
    trace(end, ms, '"Call validating webhook" configuration:c,webhook:h.shop.test,UID:1', step);

  it('makes one incident of back-to-back timeouts that left no traces', async () => {
    const log = [10, 20.2, 30.4].map((at) => failed(at, 'open', 'context deadline exceeded')).join('');
    expect(await diagnosed(log)).toEqual(['09:00:10 warning webhook-failed ×3 h.shop.test timeout Ignore']);
  });

  it('raises no alarm for one client that hung up, but does for one that had waited long', async () => {
    const hangUp = failed(10, 'closed', 'context canceled');
    expect(await diagnosed(hangUp)).toEqual(['09:00:10 info webhook-failed ×1 h.shop.test canceled Fail']);
    expect(await diagnosed(call(10, 5000) + hangUp)).toEqual([
      '09:00:05 error webhook-failed ×1 h.shop.test canceled Fail',
    ]);
  });

  it('counts a client that gave up on a slow webhook as a part of its slowness', async () => {
    const log = call(8, 3000, 'Request completed') + call(10, 2000) + failed(10, 'closed', 'context canceled');
    expect(await diagnosed(log)).toEqual(['09:00:05 warning webhook-slow ×2 h.shop.test']);
  });

  it.each([
    ['invalid-response', '0-length response with status code: 200 and content type: text/plain'],
    ['invalid-response', "serializer for text/html; charset=utf-8 doesn't exist"],
    ['invalid-response', 'converting (v1beta1.AdmissionReview) to (v1.AdmissionReview): unknown conversion'],
    ['http-error', 'failed to call webhook: Unauthorized'],
    ['unreachable', 'proxy error from 127.0.0.1:6443 while dialing 10.42.0.5:9443, code 502: 502 Bad Gateway'],
    ['connection-refused', 'ssh: rejected: connect failed (Connection refused)'],
    ['timeout', 'read tcp 10.0.0.1:4000->10.96.0.9:443: read: connection timed out'],
  ])('gives the cause %s for "%s"', (cause, error) => {
    expect(webhookCauseOf(error)).toBe(cause);
  });
});

describe('side effects of an etcd fault', () => {
  const panicked = line('E', 1, 'wrap.go', "apiserver panic'd on GET /api/v1/pods");

  it('does not call a response that was cut off a panic', async () => {
    const cutOff = 'Observed a panic: killing connection/stream because serving request timed out';
    expect(await diagnosed(line('E', 1, 'runtime.go', cutOff) + panicked)).toEqual([
      '09:00:01 warning request-timeout ×1',
    ]);
    expect(await diagnosed(panicked)).toEqual(['09:00:01 error panic ×1']);
  });

  it('does not blame credentials that could not be checked', async () => {
    const log = (error: string) =>
      line('E', 1, 'authentication.go', `"Unable to authenticate the request" err="[invalid bearer token, ${error}]"`);
    expect(await diagnosed(log('etcdserver: request timed out'))).toEqual(['09:00:01 error etcd-error ×1 timeout']);
    expect(await diagnosed(log('context canceled'))).toEqual(['09:00:01 info other-error ×1 canceled']);
    expect(await diagnosed(log('token has expired'))).toEqual(['09:00:01 warning auth-failure ×1']);
  });

  it('makes one incident of an outage, its deadlines and its failed health checks', async () => {
    const log =
      line(
        'W',
        1,
        'logging.go',
        'grpc: addrConn.createTransport failed to connect to {Addr: "127.0.0.1:2379"}: connection refused',
      ) +
      line('W', 4, 'retry_interceptor.go', 'retrying of unary invoker failed: code = DeadlineExceeded') +
      line('I', 5, 'healthz.go', '[-]etcd failed: context deadline exceeded');
    expect(await diagnosed(log)).toEqual(['09:00:01 error etcd-error ×3 unreachable']);
  });
});

it('raises no alarm for a client that closed its stream', async () => {
  const log = line('E', 1, 'writers.go', 'apiserver was unable to write a JSON response: http2: stream closed');
  expect(await diagnosed(log)).toEqual(['09:00:01 info request-timeout ×1 canceled']);
});

it("does not take a kubelet's reset connection for a client that left", async () => {
  const error = 'apiserver received an error that is not an metav1.Status: &url.Error{}: connection reset by peer';
  expect(await diagnosed(line('E', 1, 'status.go', error))).toEqual([
    '09:00:01 warning other-error ×1 connection-reset',
  ]);
});

describe('short excerpts', () => {
  it('counts a write without a storage step in the stall that released it', async () => {
    const read = trace(10, 700, '"Get" url:/api/v1/nodes/a', 'About to write a response');
    const write = (end: number) => trace(end, 3000, '"Create" url:/api/v1/nodes', 'Object stored in database');
    expect(await diagnosed(read + write(10.002))).toEqual(['09:00:07 warning etcd-slow ×2']);
    expect(await diagnosed(read + write(10.4))).toContain('09:00:07 warning slow-request ×1');
  });

  it('counts a failed call whose warning was cut off', async () => {
    const twin = (at: number) => line('E', at, 'dispatcher.go', 'failed calling webhook "h.shop.test": EOF');
    expect(await diagnosed(twin(1) + failed(2, 'open', 'EOF') + twin(2))).toEqual([
      '09:00:01 warning webhook-failed ×2 h.shop.test connection-reset Ignore',
    ]);
  });

  it("sees a broken etcd connection in the endpoint reconciler's error", async () => {
    const error = 'unable to sync kubernetes service: rpc error: code = Unavailable desc = transport is closing';
    expect(await diagnosed(line('E', 1, 'controller.go', error))).toEqual(['09:00:01 error etcd-error ×1 unreachable']);
  });
});
