import { describe, expect, it } from 'vitest';
import { explain, FileDocument, hoverAt, toMarkdown } from '../../server/src';
import { diagnosed, investigate, line, run, times, titles, trace } from './support';

const PODS = '/api/v1/namespaces/shop/pods';
const EVICTION = `${PODS}/cart-0/eviction`;
const BUDGET = "Cannot evict pod as it would violate the pod's disruption budget.";
const NO_SPACE = 'etcdserver: mvcc: database space exceeded';
const callFailed = (name: string, why = 'dial tcp 10.96.4.4:443: connect: connection refused') =>
  `failed calling webhook "${name}": failed to call webhook: Post "https://policy.shop.svc:443/validate?timeout=10s": ${why}`;

function http(seconds: number, status: number, { verb = 'LIST', uri = PODS, more = '', client = 'kubectl' } = {}) {
  const fields = `verb="${verb}" URI="${uri}" latency="4ms" userAgent="${client}/v1" audit-ID="id-${seconds}"`;
  return line('I', seconds, 'httplog.go', `"HTTP" ${fields} srcIP="10.0.0.7:4000"${more} resp=${status}`);
}

/** The audit event of a request that ends `seconds` after 09:00. */
function audit(
  seconds: number,
  responseStatus: object,
  { ms = 4, verb = 'create', uri = PODS, annotations = {} } = {},
) {
  const at = (before: number) => new Date(Date.UTC(2026, 2, 12, 9) + seconds * 1000 - before).toISOString();
  const request = {
    auditID: `id-${seconds}`,
    stage: 'ResponseComplete',
    requestURI: uri,
    verb,
    userAgent: 'kubectl/v1',
  };
  const answer = { responseStatus, requestReceivedTimestamp: at(ms), stageTimestamp: at(0), annotations };
  return `${JSON.stringify({ kind: 'Event', ...request, ...answer })}\n`;
}

const latencies = (parts: Record<string, string>) =>
  Object.fromEntries(Object.entries(parts).map(([part, time]) => [`apiserver.latency.k8s.io/${part}`, time]));

describe('5xx answers', () => {
  it('are one incident that says what was asked, and by whom', async () => {
    const { incidents } = await investigate(times(30, (at) => http(at, at % 2 ? 500 : 503)));
    expect(incidents).toMatchObject([
      {
        kind: 'request-failed',
        severity: 'error',
        count: 30,
        subject: { type: 'api', name: 'pods' },
        title: 'LIST pods: 30 requests from kubectl failed with 500 or 503 in 29.0 s',
      },
    ]);
  });

  it.each([
    [['/apis/apps/v1/deployments'], 'deployments.apps'],
    [['/apis/metrics.k8s.io/v1beta1/pods', '/apis/metrics.k8s.io/v1beta1'], 'metrics.k8s.io'],
    [[PODS, '/api/v1/nodes'], undefined],
  ])('to %s have the subject %s', async (uris, name) => {
    const { incidents } = await investigate(times(4, (at) => http(at, 503, { uri: uris[at % uris.length] })));
    expect(incidents.map(({ severity, subject }) => [severity, subject?.name])).toEqual([['warning', name]]);
  });

  it('are read in the old form of httplog', async () => {
    const old = (at: number) =>
      line('I', at, 'httplog.go', 'GET /api/v1/nodes: (1.2ms) 500 [kubelet/v1.18 10.0.0.7:4000]');
    expect(await titles(times(3, old))).toEqual(['GET nodes: 3 requests from kubelet failed with 500 in 2.0 s']);
  });

  it('count once with both logs, and quote a message that no kind knows', async () => {
    const events = times(3, (at) => audit(at, { code: 500, message: 'disk on fire' }, { verb: 'list' }));
    expect(await titles([times(3, (at) => http(at, 500)), events])).toEqual([
      'LIST pods: 3 requests from kubectl failed with 500 in 2.0 s (disk on fire)',
    ]);
  });

  const started = line('I', 0, 'secure_serving.go', 'Serving securely on [::]:6443');
  const stopped = line('I', 0, 'controller.go', 'Shutting down kubernetes service endpoint reconciler');
  it.each([
    ['a lone 500', http(0, 500)],
    ['500s that are minutes apart', times(5, (at) => http(at, 500), 120)],
    [
      'health checks',
      ['/readyz', '/livez?verbose', '/healthz/etcd'].map((uri) => times(5, (at) => http(at, 500, { uri }))).join(''),
    ],
    ['the answers of a proxied pod', times(5, (at) => http(at, 503, { uri: `${PODS}/cart-0/proxy/ready` }))],
    ['the 503s of a start', started + times(20, (at) => http(at, 503), 1, 1)],
    ['the 503s of a shutdown', stopped + times(20, (at) => http(at, 503), 1, 1)],
    ['audited 503s of a shutdown', times(20, (at) => audit(at, { code: 503, message: 'apiserver is shutting down' }))],
    [
      'clients that hung up',
      times(5, (at) =>
        audit(at, {
          code: 504,
          message: 'Timeout: request did not complete within requested timeout - context canceled',
        }),
      ),
    ],
    ['a 4xx, whatever it quotes', times(20, (at) => audit(at, { code: 403, message: NO_SPACE }))],
  ])('are no incident for %s', async (_, log) => {
    expect(await diagnosed(log)).toEqual([]);
  });

  it('are a fault from the first if they outlast the start', async () => {
    expect(await diagnosed(started + times(20, (at) => http(at, 503), 5, 1))).toEqual([
      '09:00:00 error request-failed ×20',
    ]);
  });

  const metrics = { uri: '/apis/metrics.k8s.io/v1beta1/pods' };
  const probe = 'v1beta1.metrics.k8s.io failed with: failing or missing response from https://10.96.0.9:443';
  it.each([
    ['etcd-error', 'status.go', NO_SPACE, 500, { verb: 'POST' }],
    [undefined, 'status.go', NO_SPACE, 500, { verb: 'GET' }],
    [
      'webhook-failed',
      'dispatcher.go',
      `Failed calling webhook, failing closed a.test: ${callFailed('a.test')}`,
      500,
      { verb: 'POST' },
    ],
    [
      undefined,
      'dispatcher.go',
      `Failed calling webhook, failing open a.test: ${callFailed('a.test')}`,
      500,
      { verb: 'POST' },
    ],
    ['apiservice-unavailable', 'available_controller.go', probe, 503, metrics],
    [undefined, 'available_controller.go', probe, 503, {}],
  ])('have the cause %s beside %s "%s"', async (kind, file, message, status, request) => {
    const { incidents } = await investigate(
      times(12, (at) => line('E', at, file, message) + http(at, status, request)),
    );
    const failed = incidents.filter((incident) => incident.kind === 'request-failed');
    expect(failed.map(({ count, causedBy }) => [count, causedBy?.kind])).toEqual([[12, kind]]);
  });

  it('are not counted again beside the timeouts that they are', async () => {
    const abort = (at: number) => line('E', at, 'wrap.go', `timeout or abort while handling: method=GET URI="${PODS}"`);
    expect(await diagnosed(times(5, (at) => abort(at) + http(at, 504)))).toEqual([
      '09:00:00 warning request-timeout ×5',
    ]);
  });

  it('are not explained as mere slowness', async () => {
    const investigation = await investigate(times(3, (at) => http(at, 500)));
    expect(explain(investigation, { source: 0, record: 0 }, 'test.log').matters).toMatch(/^It may matter/);
  });
});

describe("an audit event's message", () => {
  const refused = `Internal error occurred: ${callFailed('a.test')}`;
  const timeout = 'Timeout: request did not complete within requested timeout - context deadline exceeded';

  it.each([
    [NO_SPACE, 'status.go', NO_SPACE, 'etcd-error ×5 no-space'],
    [
      refused,
      'dispatcher.go',
      `Failed calling webhook, failing closed a.test: ${callFailed('a.test')}`,
      'webhook-failed ×5 a.test connection-refused Fail',
    ],
    [refused, 'replica_set.go', `sync failed: ${refused}`, 'webhook-failed ×5 a.test connection-refused Fail'],
    [timeout, 'wrap.go', `timeout or abort while handling: method=POST URI="${PODS}"`, 'request-timeout ×5 deadline'],
    [timeout, 'sync.go', timeout, 'request-timeout ×5 deadline'],
  ])('"%s" counts once, alone and beside the lines of %s', async (message, file, logged, incident) => {
    const events = times(5, (at) => audit(at, { code: 500, message }));
    const expected = [`09:00:00 error ${incident}`];
    expect(await diagnosed(events)).toEqual(expected);
    expect(await diagnosed([events, times(5, (at) => line('E', at, file, logged))])).toEqual(expected);
  });

  it("does not blame etcd for what a webhook's denial quotes", async () => {
    const message = `admission webhook "a.test" denied the request: ${NO_SPACE}`;
    expect(await diagnosed(audit(0, { code: 500, message }))).toEqual([]);
  });

  it("gives a webhook's timeout the time that the request waited", async () => {
    const message = `Internal error occurred: ${callFailed('a.test', 'context deadline exceeded')}`;
    expect(await diagnosed(audit(20, { code: 500, message }, { ms: 10_004 }))).toEqual([
      '09:00:09 error webhook-failed ×1 a.test timeout Fail',
    ]);
  });
});

describe.each(['mutation', 'validating'])('the failed-open annotation of the %s phase', (phase) => {
  const annotations = { [`failed-open.${phase}.webhook.admission.k8s.io/round_0_index_0`]: 'a.test' };
  const events = times(5, (at) => audit(at + 0.01, { code: 201 }, { annotations }));
  const logged = (at: number, why?: string) =>
    line('W', at, 'dispatcher.go', `Failed calling webhook, failing open a.test: ${callFailed('a.test', why)}`) +
    line('E', at, 'dispatcher.go', callFailed('a.test', why));

  it('shows a webhook that was skipped', async () => {
    expect(await diagnosed(events)).toEqual(['09:00:00 warning webhook-failed ×5 a.test unknown Ignore']);
    const { story } = explain(await investigate(events), { source: 0, record: 0 }, 'test.log');
    expect(story[0]).toBe('This POST pods in shop from kubectl took 4 ms and was answered with 201.');
  });

  it("adds evidence but no count to the apiserver's incident", async () => {
    const logs = [events, times(5, (at) => logged(at))];
    expect(await diagnosed(logs)).toEqual(['09:00:00 warning webhook-failed ×5 a.test connection-refused Ignore']);
    expect((await investigate(logs)).incidents[0].members).toHaveLength(15);
  });

  it('accounts for a wait that was as long as a timeout', async () => {
    const waited = latencies({ [phase === 'mutation' ? 'mutating-webhook' : 'validating-webhook']: '10.001s' });
    const slow = audit(20.01, { code: 201 }, { ms: 10_010, annotations: { ...annotations, ...waited } });
    expect(await diagnosed(slow)).toEqual(['09:00:10 warning webhook-failed ×1 a.test unknown Ignore']);
    expect(await diagnosed([slow, logged(20, 'context deadline exceeded')])).toEqual([
      '09:00:10 warning webhook-failed ×1 a.test timeout Ignore',
    ]);
  });
});

describe("the dispatcher's error line", () => {
  const unhandled = (error: string) =>
    line('E', 0, 'dispatcher.go', `"Unhandled Error" err=${JSON.stringify(error)} logger="UnhandledError"`);
  const closed = (name: string) =>
    line('W', 0, 'dispatcher.go', `Failed calling webhook, failing closed ${name}: ${callFailed(name)}`);
  const further = unhandled(`Internal error occurred: ${callFailed('b.test')}`);

  it('repeats the second of two webhooks that fail closed', async () => {
    const log = closed('a.test') + closed('b.test') + further;
    expect(await diagnosed(log)).toEqual([
      '09:00:00 error webhook-failed ×1 a.test connection-refused Fail',
      '09:00:00 error webhook-failed ×1 b.test connection-refused Fail',
    ]);
    const investigation = await investigate(log);
    const hover = hoverAt(investigation, new FileDocument(investigation).locate({ line: 2, character: 90 }));
    expect(toMarkdown(hover.blocks)).toContain('Fails closed');
  });

  it.each([
    [further, 'Fail'],
    [line('E', 0, 'dispatcher.go', `Internal error occurred: ${callFailed('b.test')}`), 'Fail'],
    [unhandled(`admission webhook "a.test" denied the request: ${callFailed('b.test')}`), 'Fail'],
    [unhandled(callFailed('b.test')), 'Ignore'],
    [unhandled(callFailed('b.test', 'Internal error occurred: no')), 'Ignore'],
  ])('%s alone has the policy %s', async (log, failurePolicy) => {
    expect((await investigate(log)).incidents).toMatchObject([{ webhook: 'b.test', count: 1, failurePolicy }]);
  });
});

describe('429 answers', () => {
  const seats = ' apf_pl="global-default" apf_iseats=1';
  const evict = (at: number, more = `${seats} apf_execution_time="3ms"`) =>
    http(at, 429, { verb: 'POST', uri: EVICTION, more });
  const audited = (at: number) =>
    audit(at, { code: 429, reason: 'TooManyRequests', message: BUDGET }, { uri: EVICTION });
  const drain = `error when evicting pods/"cart-0" -n "shop" (will retry after 5s): ${BUDGET}`;

  it('are throttling in JSON too', async () => {
    const record = { caller: 'httplog/httplog.go:134', msg: 'HTTP', v: 3, verb: 'LIST', URI: PODS, latency: '1ms' };
    const log = times(3, (at) => `${JSON.stringify({ ts: 1773306000000.5 + at * 1000, ...record, resp: 429 })}\n`);
    expect(await diagnosed(log)).toEqual(['08:59:59 warning throttling ×3 server-side']);
  });

  it.each([
    ['httplog', [evict]],
    ['an audit log', [audited]],
    ["both, and the client's log", [evict, audited, (at: number) => line('E', at, 'drain.go', drain)]],
  ])('to an eviction are a disruption budget in %s', async (_, makers) => {
    const { incidents } = await investigate(makers.map((make) => times(12, (at) => make(at), 5)));
    expect(incidents).toMatchObject([
      {
        kind: 'eviction-blocked',
        severity: 'warning',
        count: 12,
        subject: { type: 'pod', name: 'shop/cart-0' },
        title: 'Pod shop/cart-0 cannot be evicted: its disruption budget forbids it, 12 times in 55.0 s',
      },
    ]);
  });

  it.each([
    ['httplog', evict(1, seats)],
    ['an audit event', audit(1, { code: 429 }, { uri: EVICTION })],
  ])('to an eviction are throttling if %s shows that it never ran', async (_, log) => {
    expect(await diagnosed(log)).toEqual(['09:00:00 warning throttling ×1 server-side']);
  });

  it('are minor for a few retries of a drain', async () => {
    expect(await diagnosed(times(3, (at) => evict(at), 5, 1))).toEqual(['09:00:00 info eviction-blocked ×3']);
  });

  it('are read from the output of kubectl drain', async () => {
    expect(await titles(`evicting pod shop/cart-0\n${drain}\n`.repeat(12))).toEqual([
      'Pod shop/cart-0 cannot be evicted: its disruption budget forbids it, 12 times',
    ]);
  });

  it('matter at once when the autoscaler gives up', async () => {
    const log =
      line('E', 0, 'drain.go', `Failed to evict pod cart-0, error: ${BUDGET}`) +
      line('E', 0, 'delete.go', `failed to evict pod shop/cart-0 within allowed timeout (last error: ${BUDGET})`);
    expect((await investigate(log)).incidents).toMatchObject([
      { severity: 'warning', subject: { name: 'shop/cart-0' } },
    ]);
  });
});

describe("an audit event's latency annotations", () => {
  const called = (...names: string[]) =>
    Object.fromEntries(
      names.map((webhook, n) => [`mutation.webhook.admission.k8s.io/round_0_index_${n}`, JSON.stringify({ webhook })]),
    );
  const unnamed = (phase: string) =>
    `${phase} webhooks took 2.8 s: 1 request from kubectl waited; the log does not say for which`;

  it.each([
    [latencies({ 'mutating-webhook': '1.4s', 'validating-webhook': '1.4s' }), 'webhook-slow', unnamed('Admission')],
    [
      { ...latencies({ 'mutating-webhook': '2.8s' }), ...called('a.test', 'b.test') },
      'webhook-slow',
      unnamed('Mutating'),
    ],
    [{ ...latencies({ 'validating-webhook': '2.8s' }), ...called('a.test') }, 'webhook-slow', unnamed('Validating')],
    [
      { ...latencies({ 'mutating-webhook': '2.8s' }), ...called('a.test') },
      'webhook-slow',
      'Webhook a.test took 2.8 s',
    ],
    [latencies({ 'serialize-response-object': '2.8s' }), 'slow-response', 'mostly in encoding the response'],
    [
      latencies({ 'serialize-response-object': '2.8s', 'response-write': '2.7s' }),
      'slow-response',
      'mostly in sending',
    ],
    [latencies({ etcd: '2.9s' }), 'etcd-slow', 'etcd stalled'],
    [latencies({ 'apf-queue-wait': '2.9s' }), 'throttling', 'queued'],
    [latencies({ 'serialize-response-object': '1s', 'response-write': '1s' }), 'slow-request', 'does not say why'],
    [latencies({ authorization: '2.9s' }), 'slow-request', 'mostly in authorization'],
    [latencies({ authentication: '2.9s' }), 'slow-request', 'mostly in authentication'],
  ])('%j give %s', async (annotations, kind, title) => {
    const { incidents } = await investigate(audit(5, { code: 201 }, { ms: 3000, annotations }));
    expect(incidents).toMatchObject([{ kind, title: expect.stringContaining(title) }]);
  });

  it('add no call to those of the traces', async () => {
    expect(await diagnosed([run('audited'), run('audited', 'audit')])).toEqual(await diagnosed(run('audited')));
  });
});

describe('an apiserver excerpt', () => {
  const excerpt = line('I', 0, 'cidrallocator.go', 'updated ClusterIP allocator for Service CIDR 10.96.0.0/12');

  it.each([
    ['neither a version nor a trace', '', ['traces-unknown']],
    ['a version that logs no traces', line('I', 1, 'server.go', 'Version: v1.31.0'), ['traces-not-logged']],
    ['a version that logs them', line('I', 1, 'server.go', 'Version: v1.30.0'), []],
    ['a trace', trace(2, 600, `"Get" url:${PODS}`), []],
    ['httplog lines', http(1, 200), []],
  ])('with %s has the right note', async (_, more, codes) => {
    const { notes } = await investigate(excerpt + more);
    expect(notes.map(({ code }) => code).filter((code) => code.startsWith('traces-'))).toEqual(codes);
  });
});
