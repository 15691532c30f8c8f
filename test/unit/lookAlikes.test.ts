import { describe, expect, it } from 'vitest';
import { explain, jsonReport } from '../../server/src';
import { diagnosed, investigate, line, run, times, titles, trace } from './support';

const kinds = async (texts) => [...new Set((await investigate(texts)).incidents.map(({ kind }) => kind))].sort();
const only = async (texts, kind) => (await investigate(texts)).incidents.filter((incident) => incident.kind === kind);

const read = (end, ms, client = 'kubelet') =>
  trace(end, ms, `"Get" url:/api/v1/nodes/${client},user-agent:${client}/v1,verb:GET`, 'About to write a response');

/** A write whose time all lies in one call to a webhook. */
function admitted(end, ms, client, webhook = 'gate.shop.test', answered = true) {
  const block = trace(end, ms, `"Create" url:/api/v1/namespaces/a/pods,user-agent:${client}/v1,verb:POST`).split('\n');
  const [, begun] = /2026 ([\d:.]+)\)/.exec(block[0]);
  const reply = answered ? `\nTrace[7]:  ---"Request completed" ${ms}ms (${block[0].slice(6, 18)})` : '';
  const call = `Trace[7]: ["Call validating webhook" configuration:c,webhook:${webhook},UID:1 ${ms}ms (${begun})${reply}]`;
  return [block[0], call, ...block.slice(1)].join('\n');
}

function http(end, ms, { client = 'kubelet', verb = 'GET', uri = '/api/v1/nodes/a', more = '', status = 200 } = {}) {
  const request = `verb="${verb}" URI="${uri}" latency="${ms}ms" userAgent="${client}/v1" audit-ID="${client}-${end}"`;
  return line('I', end, 'httplog.go', `"HTTP" ${request} srcIP="10.0.0.7:4000"${more} resp=${status}`);
}

describe('a stall of the apiserver itself', () => {
  const caught = read(10, 3000) + admitted(10.01, 3020, 'helm') + admitted(10.02, 3040, 'argocd');

  it('is told from an etcd stall in one log, and blames no webhook', async () => {
    expect(await diagnosed(run('apiserver-paused'))).toEqual([
      '17:07:03 warning apiserver-stall ×9 paused',
      '17:07:15 warning etcd-slow ×17',
      '17:07:28 warning apiserver-stall ×20 cpu',
      '17:07:48 warning apiserver-stall ×9 paused',
      '17:07:54 warning request-timeout ×2 canceled',
    ]);
  });

  it('says in the JSON why it is not what the traces name', async () => {
    expect(jsonReport(await investigate(caught)).incidents).toMatchObject([
      {
        kind: 'apiserver-stall',
        confidence: 'certain',
        why: expect.stringContaining('not etcd or webhook gate.shop.test'),
      },
    ]);
  });

  it('is explained without the shares of time that its traces give', async () => {
    const investigation = await investigate(caught);
    const { story, timeSpent } = explain(investigation, investigation.incidents[0].best, 'file:///test.log');
    expect(story).toContainEqual(expect.stringMatching(/^Diagnosis: The apiserver, and not/));
    expect(timeSpent).toEqual([]);
  });

  it.each([
    ['the log goes on', line('I', 8.5, 'controller.go', 'quota admission added evaluator') + caught],
    ['requests keep arriving', caught + read(10.03, 2400, 'a') + read(10.03, 1700, 'b') + read(10.03, 900, 'c')],
    ['a read may be that of the webhook', read(10, 3000) + read(10, 3000) + admitted(10.01, 3020, 'helm')],
    [
      'etcd reports the delay',
      [caught, '2026-03-12 09:00:10.000000 W | wal: sync duration of 2.98s, expected less than 1s\n'],
    ],
  ])('is not found where %s', async (_, text) => {
    expect(await kinds(text)).toEqual(['etcd-slow', 'webhook-slow']);
  });

  it.each([
    ['one owner', 'validate.kyverno.svc', 'webhook-slow'],
    ['two owners', 'validate.gatekeeper.sh', 'apiserver-stall'],
  ])("takes one client's waits for two webhooks of %s", async (_, other, kind) => {
    const text = ['mutate.kyverno.svc', other, other].map((name, n) => admitted(10 + n / 100, 3000, 'helm', name));
    expect(await kinds(text.join(''))).toEqual([kind]);
  });

  describe('with one webhook alone', () => {
    const batch = (end) =>
      ['helm', 'argocd', 'flux'].map((client, n) => admitted(end + n / 100, 3000, client)).join('');

    it('names both, and what would settle it', async () => {
      expect(await only(batch(10), 'apiserver-stall')).toMatchObject([
        {
          title: expect.stringContaining('The apiserver, or else webhook gate.shop.test,'),
          why: expect.stringContaining("The webhook's own response times"),
          confidence: 'likely',
        },
      ]);
    });

    it('is the webhook, if that was slow before too', async () => {
      expect(await kinds(batch(10) + batch(13.1))).toEqual(['webhook-slow']);
    });

    it.each([
      ['on time is the webhook', 3, 'webhook-failed'],
      ['late is the apiserver', 12, 'apiserver-stall'],
    ])('a timeout that fires %s', async (_, seconds, kind) => {
      const error = 'Post "https://gate.shop.svc:443/x?timeout=3s": context deadline exceeded';
      const failure = `Failed calling webhook, failing closed gate.shop.test: failed calling webhook "gate.shop.test": failed to call webhook: ${error}`;
      const text = ['helm', 'argocd', 'flux']
        .map(
          (client) => line('W', 20, 'dispatcher.go', failure) + admitted(20, seconds * 1000, client, undefined, false),
        )
        .join('');
      const { incidents } = await investigate(text);
      expect(incidents.map((each) => [each.kind, each.severity, each.confidence])).toEqual([
        [kind, 'error', 'certain'],
      ]);
    });
  });

  describe('with storage alone', () => {
    const reads = ['a', 'b', 'c'].map((client) => read(10, 3000, client)).join('');

    it('stays an etcd stall that names both', async () => {
      expect(await only(reads, 'etcd-slow')).toMatchObject([
        {
          title: expect.stringContaining('etcd, or else the apiserver'),
          why: expect.stringContaining('would settle it'),
        },
      ]);
    });

    it('is likely the apiserver if a busy access log falls silent', async () => {
      expect(await kinds(times(20, (at) => http(at, 1), 0.1, 5) + reads)).toEqual(['apiserver-stall']);
    });
  });

  it.each([
    ['whole periods apart', [0.3, 0.5, 0.9, 1.6, 1.8, 2.4], 'apiserver-stall'],
    ['at any time', [0.33, 0.56, 0.92, 1.67, 1.84, 2.45], 'slow-request'],
  ])('takes a few slow requests that end %s for %s', async (_, ends, kind) => {
    const text = ends.map((end, n) => http(10 + end, 600 + 100 * (n % 3), { client: `c${n}`, verb: 'PUT' })).join('');
    expect(await kinds(text)).toEqual([kind]);
  });
});

describe('a large list', () => {
  const list = (end, ms, count = 0) =>
    trace(
      end,
      ms,
      '"List" resource:pods,url:/api/v1/pods,user-agent:backup/v1,verb:LIST',
      'Writing http response done',
    ).replace('done"', `done" count:${count}`);
  const range = (took, size) =>
    `2026-03-12 09:00:10.000000 W | etcdserver: read-only range request "key:\\"/registry/shop.test/carts/\\" " with result "range_response_count:9000 size:${size}" took too long (${took}) to execute\n`;

  it('names its client, resource and missing limit, with the size from etcd', async () => {
    expect(await titles([run('large-list'), run('large-list', 'etcd')])).toEqual([
      'release-janitor listed secrets 9 times without a limit: 1,202 objects, 145 MB, in up to 4.2 s',
      'backup-agent listed secrets 2 times without a limit: 1,202 objects, 145 MB, in up to 5.2 s',
    ]);
  });

  it('is only likely where no log gives its size', async () => {
    const incidents = await only(run('large-list'), 'large-list');
    expect(incidents.map(({ subject, confidence }) => [subject.name, confidence])).toEqual([
      ['release-janitor', 'likely'],
      ['backup-agent', 'certain'],
    ]);
  });

  it.each([
    ['many objects', list(10, 3000, 9000), ['large-list']],
    ['few objects', list(10, 3000, 15), ['slow-response']],
    ['more time than its objects explain', list(40, 30_000, 600), ['slow-response']],
    ['a read that waited as long', list(10, 3000, 9000) + read(10.5, 2800), ['etcd-slow', 'slow-response']],
    [
      'a paged list that waited as long',
      list(10, 3000, 9000) +
        trace(10, 2500, '"List" url:/api/v1/nodes,resource:nodes,limit:500,verb:LIST', 'Listing from storage done'),
      ['etcd-slow', 'slow-response'],
    ],
    [
      'a disk that was slow meanwhile',
      `${range('900ms', 81_000_000)}2026-03-12 09:00:10.000000 W | wal: sync duration of 1.1s, expected less than 1s\n`,
      ['etcd-slow'],
    ],
    ["etcd's word that it was quick for its size", range('900ms', 81_000_000), ['large-list']],
    ["etcd's word that it was slow even so", range('9s', 6_000_000), ['etcd-slow']],
  ])('with %s', async (_, text, expected) => {
    expect(await kinds(text)).toEqual(expected);
  });

  it('lists the short waits within it as its victims', async () => {
    const { incidents } = await investigate(read(9, 600) + list(10, 3000, 9000));
    expect(incidents.map(({ kind, findings }) => [kind, findings[0].text])).toEqual([
      ['large-list', expect.stringContaining('kubelet (1 delayed 600 ms)')],
    ]);
  });
});

it('finds no stall in slow reads that end together by chance', async () => {
  const text = times(120, (n) =>
    http(10 + n * 0.02 + (n % 7) / 500, 600 + ((n * 371) % 800), { uri: `/api/v1/nodes/n${n}` }),
  );
  expect(await kinds(text)).toEqual(['slow-request']);
});

describe('a flood', () => {
  const queued = (end, client, work) =>
    http(end, 1000 + work, { client, more: ` apf_pl="low" fl_priorityandfairness="1s"` });
  const flood = (client) => times(60, (at) => queued(at, client(at), 200), 0.1, 10) + queued(16, 'kubelet', 5);

  it('names the client and its level, and lists the victims apart', async () => {
    const [overload] = await only(run('flood'), 'overload');
    expect(overload.title).toMatch(/^cost-exporter flooded priority level tenants with 153 requests/);
    expect(overload.findings[0].text).toContain('orders-operator (8 turned away, 1 delayed 772 ms)');
    expect(overload.findings[0].text).not.toContain('cost-exporter');
  });

  it('is the cause of its throttling, and a stall of the throttling within it', async () => {
    const throttlings = await only(run('flood'), 'throttling');
    expect(throttlings.map(({ causedBy }) => causedBy.kind)).toEqual(['overload', 'etcd-slow']);
  });

  it.each([
    ['one client has the seats', flood(() => 'exporter'), ['overload', 'throttling']],
    [
      'the log has no times',
      flood(() => 'exporter')
        .replaceAll(/^.*?\] /gm, '')
        .replaceAll('resp=200', 'resp=429'),
      ['throttling'],
    ],
    ['several share them', flood((at) => `client-${Math.round(at * 10) % 3}`), ['throttling']],
    ['a stall holds them', flood(() => 'exporter') + read(16, 6500), ['etcd-slow', 'throttling']],
  ])('where %s', async (_, text, expected) => {
    expect(await kinds(text)).toEqual(expected);
  });
});

describe('authentication and authorization', () => {
  it('name the webhook by its address or its file, and the client whose certificate expired', async () => {
    const { incidents } = await investigate(run('auth'));
    expect(incidents.toSorted((a, b) => a.start - b.start).map(({ title }) => title)).toEqual([
      expect.stringMatching(/mostly in authorization, likely at the webhook in \/lab\/run\/authz.conf$/),
      expect.stringMatching(/^The authentication webhook failed: 127.0.0.1:8444 refuses connections, 11 times/),
      expect.stringMatching(/^The authorization webhook in \/lab\/run\/authz.conf failed: .*, 3 times/),
      expect.stringMatching(/^3 requests from kubectl failed with 500/),
      expect.stringMatching(/mostly in authorization/),
      expect.stringContaining('certificate of kubelet at 127.0.4.107 (node worker-07): certificate has expired'),
    ]);
  });

  it('name no client where most errors have no 401, or two clients got one at the same moment', async () => {
    const error = '"Unable to authenticate the request" err="x509: certificate has expired or is not yet valid"';
    const refused = (client) => http(10, 1, { client, status: 401 });
    const text = line('E', 10, 'authentication.go', error) + refused('kubelet');
    expect(await titles(text)).toEqual([expect.stringContaining('of kubelet at 10.0.0.7')]);
    const unanswered = times(5, (at) => line('E', at, 'authentication.go', error), 1, 11);
    expect(await titles(text + unanswered)).toEqual([expect.stringMatching(/^A client certificate was rejected/)]);
    expect(await titles(text + refused('curl'))).toEqual([expect.stringMatching(/^A client certificate was rejected/)]);
  });
});

it('finds no install race where the webhook had answered since its Service was made', async () => {
  const allocated = line(
    'I',
    1,
    'alloc.go',
    '"allocated clusterIPs" service="shop/gate" clusterIPs={"IPv4":"10.96.4.4"}',
  );
  const error = 'Post "https://gate.shop.svc:443/x?timeout=3s": dial tcp 10.96.4.4:443: connect: connection refused';
  const failed = line(
    'W',
    30,
    'dispatcher.go',
    `Failed calling webhook, failing open gate.shop.test: failed calling webhook "gate.shop.test": ${error}`,
  );
  const findings = async (text) => (await only(text, 'webhook-failed'))[0].findings.map(({ code }) => code);
  expect(await findings(allocated + failed)).toContain('install-race');
  expect(await findings(allocated + admitted(10, 900, 'helm') + failed)).toEqual([]);
});
