import { describe, expect, it } from 'vitest';
import { definitionOf, explain, investigateTexts, type Investigation } from '../../server/src';
import { failOpen, line, NOW, run, times, trace } from './support';

const HOUR = 3600;
const NO_SERVICE = 'service "hook" not found';

function check(files: Record<string, string>) {
  const texts = Object.entries(files).map(([name, text]) => ({ name, text }));
  return investigateTexts(texts, { now: NOW });
}

const runsOf = async (files: Record<string, string>) => (await check(files)).runs;

const ticks = (from: number, seconds: number) =>
  times(seconds / 10 + 1, (at) => line('I', at, 'a.go', 'tick'), 10, from);

const started = (at: number, version = 'v1.29.4') =>
  line('I', at, 'server.go', `Version: ${version}`) +
  line('I', at + 2, 'secure_serving.go', 'Serving securely on [::]:6443');

/** An apiserver that starts on an empty store. */
const created = (at: number, version?: string) =>
  started(at, version) +
  line('I', at + 3, 'storage_scheduling.go', 'created PriorityClass system-node-critical with value 2000001000');

/** The same, with a log that goes on for 100 s. */
const cluster = (at: number) => created(at) + ticks(at + 10, 90);

const allocated = (at: number) =>
  line('I', at, 'alloc.go', '"allocated clusterIPs" service="shop/hook" clusterIPs={"IPv4":"10.96.4.4"}');

/** A new etcd member, in a cluster with these members. */
function newEtcd(at: number, id: string, members = [id]) {
  const ts = new Date(Date.UTC(2026, 2, 12, 9) + at * 1000).toISOString();
  const added = members.map((member, n) => ({
    caller: 'membership/cluster.go:1',
    msg: 'added member',
    'added-peer-id': member.repeat(16),
    'added-peer-peer-urls': [`https://10.0.0.${n}:2380`],
  }));
  return [{ caller: 'etcdserver/raft.go:1', msg: 'starting local member', 'local-member-id': id.repeat(16) }, ...added]
    .map((fields) => `${JSON.stringify({ level: 'info', ts, ...fields })}\n`)
    .join('');
}

function digest({ incidents, logs }: Investigation) {
  return incidents.map(({ best, title, severity, start, end, count, ongoing, causedBy, findings }) =>
    JSON.stringify([
      logs[best.source].source.name,
      best.record,
      title,
      severity,
      start,
      end,
      count,
      ongoing,
      causedBy?.title,
      findings.map(({ text }) => text),
    ]),
  );
}

describe('logs that are separate runs', () => {
  it.each([
    ['one after the other', cluster(1000)],
    ['at the same time', cluster(5)],
    ['a whole day apart', cluster(0).replaceAll('I0312', 'I0313')],
  ])('create a cluster each, %s', async (_, later) => {
    expect(await runsOf({ 'a.log': cluster(0), 'b.log': later })).toEqual([[0], [1]]);
  });

  it('take the other logs of their folder, whatever their time', async () => {
    const files = {
      'a/api.log': cluster(0),
      'a/node/kubelet.log': ticks(2 * HOUR, 50),
      'b/api.log': cluster(5),
      'b/node/kubelet.log': ticks(1, 50),
    };
    expect(await runsOf(files)).toEqual([
      [0, 1],
      [2, 3],
    ]);
  });

  it.each([
    ['overlaps it', 1051, 1],
    ['ends just before it', 975, 1],
    ['continues it', 101, 0],
    ['comes long after it', 600, 0],
    ['is whole hours from it', 1001 - 2 * HOUR, 1],
  ])('take a log of the same folder that %s', async (_, at, owner) => {
    const runs = await runsOf({ 'a.log': cluster(0), 'b.log': cluster(1000), 'c.log': ticks(at, 20) });
    expect(runs).toEqual(owner === 0 ? [[0, 2], [1]] : [[0], [1, 2]]);
  });

  it('take a log by its name where they overlap', async () => {
    const files = { 'job1-api.log': cluster(0), 'job2-api.log': cluster(5), 'job2-etcd.log': ticks(1, 50) };
    expect(await runsOf(files)).toEqual([[0], [1, 2]]);
  });

  it('stay apart beside a log without times and a copy in the wrong folder', async () => {
    const files = {
      'a/api.log': cluster(0),
      'b/api.log': cluster(5),
      'notes.log': 'no time\n',
      'b/copy.log': cluster(0),
    };
    expect(await runsOf(files)).toEqual([[0, 2, 3], [1]]);
  });

  it('create the same single etcd member twice', async () => {
    const files = {
      '1.log': newEtcd(0, 'a'),
      '2.log': cluster(1),
      '3.log': newEtcd(110, 'a'),
      '4.log': started(112) + ticks(120, 50),
    };
    expect(await runsOf(files)).toEqual([
      [0, 1],
      [2, 3],
    ]);
  });
});

describe('logs that stay together', () => {
  it.each<[string, string[]]>([
    ['rotated pieces', [cluster(0), ticks(5000, 50)]],
    ['two instances of a container', [cluster(0), started(1000)]],
    ['restarts without a bootstrap', [started(0), started(20_000)]],
    ['replicas', [run('replicas'), run('replicas', 'kube-apiserver-2')]],
    ['replicas that race to bootstrap', [cluster(0), cluster(0.3)]],
    ['such replicas in two time zones', [cluster(0), cluster(2 * HOUR + 0.02)]],
    ['components', ['kube-apiserver', 'etcd-1', 'etcd-2', 'etcd-3'].map((file) => run('etcd-members', file))],
    ['a second etcd for events', [newEtcd(0, 'a'), cluster(1), newEtcd(900, 'b')]],
    ['a member that lost its data', [newEtcd(0, 'a', ['a', 'b']), newEtcd(900, 'a', ['a', 'b'])]],
    ['a log and its copy', [run('healthy'), run('healthy')]],
    ['two runs and a log that spans both', [cluster(0), cluster(1000), ticks(51, 1000)]],
    ['two runs at once and a log that may be of either', [cluster(0), cluster(5), ticks(102, 50)]],
  ])('%s', async (_, texts) => {
    const { runs, notes, verdict } = await check(Object.fromEntries(texts.map((text, n) => [`${n}.log`, text])));
    expect(runs).toEqual([[...texts.keys()]]);
    expect(notes.map(({ code }) => code)).not.toContain('separate-runs');
    expect(verdict.text).not.toContain('separate');
  });
});

describe('the diagnosis of separate runs', () => {
  it('gives each run the incidents that it has alone, in one ranking', async () => {
    const folders = {
      'long-stall': ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler'],
      'slow-disk': ['kube-apiserver', 'etcd'],
      'lease-webhook': ['kube-apiserver', 'kube-scheduler'],
      audited: ['kube-apiserver', 'audit'],
      'etcd-down': ['kube-apiserver'],
      'webhooks-1.29': ['kube-apiserver'],
    };
    const runs = Object.entries(folders).map(([name, files]) =>
      files.map((file) => [`${name}/${file}.log`, run(name, file)] as const),
    );
    const alone = await Promise.all(runs.map((files) => check(Object.fromEntries(files))));
    const together = await check(Object.fromEntries(runs.flat()));
    expect(together.runs).toHaveLength(runs.length);
    expect(digest(together).sort()).toEqual(alone.flatMap(digest).sort());
    expect(together.incidents.map(({ rank }) => rank)).toEqual(together.incidents.map((_, n) => n + 1));
    const ends = together.requests.map(({ end }) => end);
    expect(ends).toEqual(ends.toSorted((a, b) => a - b));
  });

  it('gives a run the year that it has alone', async () => {
    const dated = cluster(1000) + trace(1100, 900, '"Get" url:/api').replace('2026', '2023');
    const { periods, notes } = await check({ 'a.log': cluster(0), 'b.log': dated });
    expect(periods.map(({ start }) => new Date(start).getUTCFullYear())).toEqual([2026, 2023]);
    expect(notes.filter(({ code }) => code === 'year-assumed')).toMatchObject([{ source: 0 }]);
  });

  const failing = (at: number) => created(at) + failOpen(at + 20, NO_SERVICE) + ticks(at + 30, 300);

  it('says so in the verdict and in a note, and counts the runs that have the lead', async () => {
    const { verdict, notes } = await check({ 'a.log': failing(0), 'b.log': failing(5), 'c.log': cluster(1000) });
    expect(verdict.text).toContain('the worst of 2 in 2 of 3 runs');
    expect(verdict.text).toContain('The logs are 3 separate runs');
    expect(notes[0]).toMatchObject({ code: 'separate-runs', message: expect.stringContaining('klog-analyzer runs') });
  });

  it('suggests a clock shift within a run, but not from one run to another', async () => {
    const { notes } = await check({
      'a/api.log': cluster(0),
      'a/etcd.log': ticks(1 - HOUR, 50),
      'b/api.log': cluster(2 * HOUR + 30),
    });
    expect(notes.filter(({ code }) => /clock|overlap/.test(code))).toMatchObject([
      { code: 'clock-offset', source: 1, message: expect.stringContaining('1 h behind the first of its run') },
      { code: 'logs-do-not-overlap', source: 2 },
    ]);
  });

  it("does not let one run's audit log make up for another's missing traces", async () => {
    const { verdict } = await check({
      'a/api.log': run('audited'),
      'a/audit.log': run('audited', 'audit'),
      'b/api.log': created(0, 'v1.34.1'),
    });
    expect(verdict.text).toContain('traces are not logged');
  });

  it('explains an incident without those of another run', async () => {
    const refused = (at: number) =>
      created(at) +
      line(
        'E',
        at + 100,
        'kubelet_node_status.go',
        '"Unable to register node with API server" err="dial tcp 10.0.0.1:6443: connect: connection refused" node="n1"',
      ) +
      ticks(at + 110, 900);
    const found = await check({ 'a.log': refused(0), 'b.log': refused(5) });
    const [first] = found.incidents.filter(({ best }) => best.source === 0);
    expect(JSON.stringify(explain(found, first.best, 'a.log'))).toContain('The log goes on without it.');
    const tick = { source: 0, record: first.best.record + 1 };
    const near = explain(found, tick, 'a.log').evidence.filter(({ heading }) => heading.startsWith('Other incidents'));
    expect(near.map(({ items }) => items.length)).toEqual([1]);
  });

  it("does not take a Service from another run's log", async () => {
    const found = await check({ 'a.log': failing(0), 'b.log': created(5) + allocated(25) });
    const [{ best, findings }] = found.incidents;
    expect(findings).toEqual([]);
    expect(definitionOf(found, { ref: best, record: found.record(best), offset: 0 })).toBe(best);
  });
});
