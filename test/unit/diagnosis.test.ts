import { describe, expect, it } from 'vitest';
import { callFailure, diagnosed, failOpen, investigate, line, run, SAMPLE, START } from './support';

const without = (text: string, pattern: RegExp) =>
  text
    .split('\n')
    .filter((line) => !pattern.test(line))
    .join('\n');
const allocated = (at: number) =>
  line('I', at, 'alloc.go', '"allocated clusterIPs" service="shop/hook" clusterIPs={"IPv4":"10.0.0.1"}');
const REFUSED = 'dial tcp 10.0.0.1:443: connect: connection refused';
const causes = async (texts: string | string[]) =>
  (await investigate(texts)).incidents
    .flatMap(({ kind, causedBy }) => (causedBy ? `${kind} < ${causedBy.kind}` : []))
    .sort();

describe('slowness', () => {
  it('blames a slow webhook, not etcd, on PUT and PATCH, and makes one stall of requests released together', async () => {
    expect(await diagnosed(SAMPLE)).toEqual([
      '08:54:14 warning webhook-slow ×9 validate.policy.example.com',
      '08:54:32 warning etcd-slow ×7',
      '08:54:45 warning webhook-slow ×10 inject.sidecar.example.com',
    ]);
  });

  it('applies the threshold and the severities of the settings', async () => {
    const settings = { slowThresholdMs: 1000, severity: { 'etcd-slow': 'error' } };
    expect(await diagnosed(SAMPLE, settings)).toEqual([
      '08:54:14 warning webhook-slow ×9 validate.policy.example.com',
      '08:54:32 error etcd-slow ×7',
    ]);
    expect(await diagnosed(SAMPLE, { severity: { 'webhook-slow': 'off' } })).toEqual(['08:54:32 warning etcd-slow ×7']);
  });

  it('keeps stalls that are seconds apart apart, and counts a read without steps in its stall', async () => {
    expect((await diagnosed(run('long-stall'))).filter((text) => text.includes('etcd-slow'))).toEqual([
      '08:45:20 warning etcd-slow ×6',
      '08:45:30 warning etcd-slow ×9',
      '08:45:44 error etcd-slow ×15',
    ]);
  });

  it('calls a stall that only reads show likely', async () => {
    const reads = SAMPLE.split(/^(?=I\d{4})/m).filter((record) => record.includes('"Get"'));
    expect((await investigate(reads.join(''))).incidents).toMatchObject([
      { kind: 'etcd-slow', confidence: 'likely', count: 5 },
    ]);
  });

  it('reads traces in JSON', async () => {
    expect(await diagnosed(run('json'))).toEqual([
      '08:57:46 warning etcd-slow ×8',
      '08:58:00 warning webhook-slow ×8 rules.compliance.example.org',
      '08:58:16 warning webhook-failed ×6 labeler.ops.example.org connection-refused Ignore',
      '08:58:26 warning etcd-slow ×7',
    ]);
  });

  it('counts a request once when it has a trace and an httplog line', async () => {
    expect(await diagnosed(run('httplog'))).toEqual([
      '08:58:43 warning webhook-slow ×6 inject.sidecar.example.com',
      '08:58:58 warning etcd-slow ×7',
      '08:59:09 warning slow-request ×1',
    ]);
  });

  it('finds a stall in httplog lines alone, and blames nobody for the rest', async () => {
    expect(await diagnosed(without(run('httplog'), /Trace\[/))).toEqual([
      '08:58:43 warning slow-request ×6',
      '08:58:58 warning etcd-slow ×6',
      '08:59:09 warning slow-request ×1',
    ]);
  });

  it('does not call watches and log streams slow', async () => {
    const request = (verb: string, uri: string) =>
      line('I', 90, 'httplog.go', `"HTTP" verb="${verb}" URI="${uri}" latency="1m2s" userAgent="a" resp=200`);
    expect(
      await diagnosed(
        request('WATCH', '/api/v1/pods') +
          request('GET', '/api/v1/pods?watch=true') +
          request('GET', '/api/v1/namespaces/a/pods/b/log?follow=true'),
      ),
    ).toEqual([]);
    expect(await diagnosed(request('GET', '/api/v1/namespaces/a/configmaps/log'))).toEqual([
      '09:00:28 warning slow-request ×1',
    ]);
  });

  it('blames the response for a slow reader, and takes a planned restart calmly', async () => {
    expect(await diagnosed(run('restart'))).toEqual([
      '09:00:34 warning slow-response ×1',
      '09:00:48 info restart ×1',
      '09:01:10 warning slow-response ×1',
    ]);
  });

  it('points out a lease request that came near the renew deadline', async () => {
    const [worst] = (await investigate(run('long-stall'))).incidents;
    expect(worst.findings.map((finding) => finding.text)).toEqual([
      expect.stringMatching(/waited 5\.0 s, 50% of the default 10 s/),
    ]);
  });
});

describe('webhook failures', () => {
  it('finds each cause and policy, and does not take ?timeout=10s for a timeout', async () => {
    expect((await diagnosed(run('webhooks-1.29'))).map((text) => text.slice(9))).toEqual([
      'warning webhook-failed ×4 inject.sidecar.example.com service-not-found Ignore',
      'warning webhook-failed ×5 audit.policy.example.com connection-refused Ignore',
      'error webhook-failed ×4 seal.secrets.example.com cert-expired Fail',
      'error webhook-failed ×3 validate.policy.example.com timeout Fail',
      'warning webhook-failed ×4 inject.sidecar.example.com cert-wrong-name Ignore',
      'error webhook-failed ×7 validate.policy.example.com http-error Fail',
    ]);
  });

  it('joins the separate blocks of 1.18 into one request each, and calls a denial no outage', async () => {
    const { incidents } = await investigate(run('webhooks-1.18'));
    expect(
      incidents
        .find((incident) => incident.cause === 'timeout')
        ?.requests.map((request) => request.caller.verb)
        .sort(),
    ).toEqual(['PATCH', 'PATCH', 'POST', 'POST', 'PUT', 'PUT']);
    expect(incidents.filter((incident) => incident.kind !== 'webhook-failed')).toMatchObject([
      { kind: 'webhook-denied', severity: 'info', count: 11 },
    ]);
  });

  it('does not blame etcd for a webhook on leases, and ties the lost lease to it', async () => {
    const logs = [run('lease-webhook'), run('lease-webhook', 'kube-scheduler')];
    const found = await diagnosed(logs);
    expect(found).toContain('09:02:03 error webhook-failed ×15 leases.compliance.example.org timeout Fail');
    expect(found.filter((text) => text.includes('etcd'))).toEqual([]);
    expect(await causes(logs)).toEqual([
      'leader-election < webhook-failed',
      'leader-election < webhook-failed',
      'request-timeout < webhook-failed',
    ]);
  });

  it("does not take the etcd client's deadline for etcd's fault while a webhook hangs", async () => {
    const deadline =
      '{"level":"warn","ts":"2026-03-12T09:01:40.001Z","logger":"etcd-client","caller":"v3/retry_interceptor.go:65","msg":"retrying of unary invoker failed","error":"rpc error: code = DeadlineExceeded desc = context deadline exceeded"}\n';
    expect(await diagnosed(START + deadline)).toEqual(['09:01:40 error etcd-error ×1 timeout']);
    expect(await diagnosed(START + failOpen(100, 'context deadline exceeded') + deadline)).toEqual([
      '09:01:40 warning webhook-failed ×1 h.example.com timeout Ignore',
    ]);
  });

  it('does not take an authorizer webhook for admission', async () => {
    expect(
      await diagnosed(
        line(
          'E',
          0,
          'webhook.go',
          `Failed to make webhook authorizer request: Post "https://authz.example.com": ${REFUSED}`,
        ),
      ),
    ).toEqual(['09:00:00 error auth-failure ×1']);
  });

  it('measures an install-order race and says whether it recurred', async () => {
    const race =
      failOpen(100, 'service "hook" not found') +
      allocated(112) +
      failOpen(112.2, REFUSED) +
      line('I', 232.2, 'a.go', 'later');
    const findings = async (text: string) =>
      (await investigate(text)).incidents
        .toSorted((a, b) => a.start - b.start)
        .map((incident) => incident.findings.map((finding) => finding.text).join(' '));
    expect(await findings(race)).toEqual([
      expect.stringMatching(/race.* 12\.0 s before .*did not recur in the 2 min/),
      expect.stringMatching(/race.* 200 ms after/),
    ]);
    expect(await findings(race + failOpen(400, REFUSED))).toEqual([
      expect.stringContaining('failed again at 09:06:40'),
      expect.anything(),
      '',
    ]);
  });

  it.each([
    ['Helm', `Error: INSTALLATION FAILED: Internal error occurred: ${callFailure(REFUSED)}\n`],
    [
      'kubectl',
      `Error from server (InternalError): error when creating "a.yaml": Internal error occurred: ${callFailure(REFUSED)}\n`,
    ],
    [
      'an operator',
      `2026-03-12T09:00:00Z\tERROR\tReconciler error\t${JSON.stringify({ error: callFailure(REFUSED) })}\n`,
    ],
    [
      'an event',
      line(
        'I',
        0,
        'event.go',
        `"Event occurred" reason="FailedCreate" message=${JSON.stringify(callFailure(REFUSED))}`,
      ),
    ],
  ])('diagnoses a failure that %s quotes', async (_, text) => {
    expect((await investigate(text)).incidents).toMatchObject([
      { kind: 'webhook-failed', webhook: 'h.example.com', cause: 'connection-refused', failurePolicy: 'Fail' },
    ]);
  });
});

describe('other kinds', () => {
  it('finds etcd down and out of space, and what followed from each', async () => {
    const { incidents } = await investigate(run('etcd-down'));
    expect(
      incidents
        .filter((incident) => !incident.causedBy)
        .map((incident) => incident.cause)
        .sort(),
    ).toEqual(['no-space', 'unreachable']);
    expect(await causes(run('etcd-down'))).toEqual([
      'etcd-slow < etcd-error',
      'leader-election < etcd-error',
      'request-timeout < etcd-error',
    ]);
  });

  it.each([
    [
      line(
        'I',
        0,
        'request.go',
        'Waited for 7.5s due to client-side throttling, not priority and fairness, request: GET:https://10.0.0.1/api',
      ),
      'warning throttling ×1 client-side',
    ],
    [
      line('I', 0, 'httplog.go', '"HTTP" verb="GET" URI="/api/v1/pods" latency="0s" userAgent="a" resp=429'),
      'warning throttling ×1 server-side',
    ],
    [
      line(
        'E',
        0,
        'available_controller.go',
        'v1.x.example.com failed with: failing or missing response from https://10.0.0.9:443',
      ).repeat(2),
      'warning apiservice-unavailable ×2',
    ],
    [line('E', 0, 'runtime.go', 'Observed a panic: "oops"\ngoroutine 1 [running]:'), 'error panic ×1'],
  ])('reads %s', async (text, expected) => {
    expect(await diagnosed(text)).toEqual([`09:00:00 ${expected}`]);
  });

  it('makes a restart after a crash an error, and leads with the crash', async () => {
    const { incidents, verdict } = await investigate(
      `${START}panic: nil map\n${line('I', 30, 'server.go', 'Version: v1.29.4')}`,
    );
    expect(incidents).toMatchObject([
      { kind: 'panic' },
      { kind: 'restart', severity: 'error', causedBy: { kind: 'panic' } },
    ]);
    expect(verdict.text).toMatch(/^The process crashed: panic: nil map.*likely causing 1 restart/);
  });

  it('takes a fatal record of any kind for the crash before a restart', async () => {
    const fatal = line('F', 20, 'main.go', 'admission webhook "gate.shop.test" denied the request: no');
    const { incidents } = await investigate(START + fatal + line('I', 30, 'server.go', 'Version: v1.29.4'));
    expect(incidents.find(({ kind }) => kind === 'restart')).toMatchObject({
      severity: 'error',
      causedBy: { kind: 'process-exit', title: expect.stringContaining('denied the request') },
    });
  });

  it("puts a webhook's name in the verdict as it is", async () => {
    const text = SAMPLE + failOpen(0, REFUSED).replaceAll('h.example.com', () => "$&$'");
    expect((await investigate(text, { slowThresholdMs: 2000 })).verdict.text).toContain(
      "1 failed call to webhook $&$'.",
    );
  });

  it('leads the verdict with the cause, not with what has most lines', async () => {
    expect((await investigate(run('long-stall'))).verdict.text).toMatch(
      /^etcd stalled for 21\.0 s.*likely causing 8 aborted requests\.$/,
    );
  });
});

describe('odd times', () => {
  it('counts a request that ends before it began as instant', async () => {
    const event = {
      kind: 'Event',
      auditID: 'a',
      stage: 'ResponseComplete',
      requestURI: '/api/v1/pods',
      verb: 'list',
      responseStatus: { code: 429 },
      requestReceivedTimestamp: '2026-03-12T09:00:00.005000Z',
      stageTimestamp: '2026-03-12T09:00:00.000000Z',
    };
    const { requests } = await investigate(JSON.stringify(event));
    expect(requests.map(({ duration }) => duration)).toEqual([0]);
  });

  it('does not excuse a lasting error as start-up noise when its first line has no time', async () => {
    const error = 'http: TLS handshake error from 10.0.0.7:40000: remote error: tls: bad certificate';
    const repeats = Array.from({ length: 19 }, (_, n) => line('I', 5 * n + 5, 'log.go', error));
    const { incidents } = await investigate(`${error}\n${START}${repeats.join('')}`);
    expect(incidents.map(({ kind, count }) => [kind, count])).toEqual([['auth-failure', 20]]);
  });
});
