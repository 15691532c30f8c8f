import { describe, expect, it } from 'vitest';
import { explain } from '../../server/src';
import { diagnosed, investigate, line, run, times } from './support';

const syncError = (at, pod, code, detail) =>
  line(
    'E',
    at,
    'pod_workers.go',
    `"Error syncing pod, skipping" err=${JSON.stringify(`failed to "StartContainer" for "app" with ${code}: ${JSON.stringify(detail)}`)} pod="${pod}"`,
  );
const backOff = (at, pod) =>
  syncError(at, pod, 'CrashLoopBackOff', 'back-off 40s restarting failed container=app pod=app_shop(1)');
const probe = (at, type) =>
  line(
    'I',
    at,
    'prober.go',
    `"Probe failed" probeType="${type}" pod="shop/web-0" containerName="app" probeResult="failure" output="HTTP probe failed with statuscode: 500"`,
  );
const podEvent = (at, verb) => line('I', at, 'kubelet.go', `"SyncLoop ${verb}" source="api" pods=["shop/web-0"]`);

describe('a kubelet with five failing pods', () => {
  const kubelet = run('failing-pods', 'kubelet');

  it.each([
    ['alone', [kubelet]],
    ["beside containerd's log", [kubelet, run('failing-pods', 'containerd')]],
  ])('has one incident for each, %s', async (_, texts) => {
    const { incidents } = await investigate(texts);
    expect(incidents.map(({ kind, subject, cause, ongoing }) => [kind, subject.name, cause, ongoing])).toEqual([
      ['pod-failed', 'shop/checkout-68d585f958-p7ppm', 'crash-loop', true],
      ['pod-failed', 'shop/payments-55786db9d4-ds8zp', 'config', true],
      ['pod-failed', 'shop/search-6547f77788-tsjd4', 'probe', true],
      ['pod-failed', 'shop/catalog-694c74bb9d-zppp7', 'image-pull', false],
      ['pod-failed', 'shop/mailer-547f8c7d47-d6lg9', 'volume', false],
    ]);
  });

  it('gives each reason in the title', async () => {
    const titles = (await investigate(kubelet)).incidents.map(({ title }) => title);
    expect(titles[1]).toContain('cannot start: secret "payments-db" not found');
    expect(titles[2]).toContain('is restarted because its liveness probe fails');
    expect(titles[3]).toContain('cannot pull its image registry.example.test/shop/catalog:2.4.1: not found');
  });

  it('suggests commands for that pod', async () => {
    const investigation = await investigate(kubelet);
    const { checks } = explain(investigation, investigation.incidents[0].best, 'test.log');
    expect(checks[0].command).toMatch(/^kubectl -n shop logs checkout-68d585f958-p7ppm .*--previous/);
  });
});

it('finds nothing on a healthy node, whose probes fail as pods stop', async () => {
  const { incidents } = await investigate([run('healthy-node', 'kubelet'), run('healthy-node', 'containerd')]);
  expect(incidents).toEqual([]);
});

it('makes one incident of the replicas of a workload', async () => {
  const pods = ['shop/web-7d9c5b6f4-x2k8p', 'shop/web-7d9c5b6f4-q4z7m', 'shop/cart-0'];
  const { incidents } = await investigate(times(4, (n) => pods.map((pod) => backOff(n * 15, pod)).join('')));
  expect(incidents.map(({ subject }) => subject)).toEqual([
    { type: 'workload', name: 'shop/web' },
    { type: 'pod', name: 'shop/cart-0' },
  ]);
});

it('makes one incident of a sandbox error that several workloads share', async () => {
  const noAddress = (pod) => syncError(0, pod, 'CreatePodSandboxError', 'failed to assign an IP address');
  const { incidents } = await investigate(['shop/a', 'shop/b', 'shop/c'].map(noAddress).join(''));
  expect(incidents.map(({ title }) => title)).toEqual([expect.stringMatching(/^Each of 3 pods .*an IP address/)]);
});

it('ends a failure when the log shows that the pod started', async () => {
  const pull = syncError(0, 'shop/web-0', 'ErrImagePull', 'connection reset by peer');
  const started = line('I', 20, 'tracker.go', '"Observed pod startup duration" pod="shop/web-0"');
  expect(await diagnosed(pull)).toEqual(['09:00:00 error pod-failed ×1 image-pull']);
  expect(await diagnosed(pull + started)).toEqual(['09:00:00 info pod-failed ×1 image-pull']);
});

it('counts a crash loop at the end of a long log once it outlasts the first back-off', async () => {
  const chatter = times(100, () => line('I', 0, 'a.go', 'still here'));
  const severity = async (at) =>
    (await investigate(chatter + backOff(1, 'shop/web-0') + backOff(at, 'shop/web-0'))).verdict.severity;
  expect([await severity(5), await severity(22)]).toEqual(['info', 'warning']);
});

describe('a failing probe', () => {
  const failing = (type) => times(6, (n) => probe(10 + n * 10, type));

  it.each([
    ['Liveness', 'probe'],
    ['Readiness', 'crash-loop'],
  ])('of type %s makes a crash loop one of cause %s', async (type, cause) => {
    const { incidents } = await investigate(failing(type) + backOff(70, 'shop/web-0'));
    expect(incidents.map((incident) => incident.cause)).toEqual([cause]);
  });

  it('is routine in a deleted pod, but not in the next pod of that name', async () => {
    expect(await diagnosed(podEvent(0, 'DELETE') + failing('Readiness'))).toEqual([]);
    expect(await diagnosed(podEvent(0, 'DELETE') + podEvent(5, 'ADD') + failing('Readiness'))).toEqual([
      '09:00:10 error pod-failed ×6 probe',
    ]);
  });
});

describe("a dump's objects", () => {
  const list = (kind, item) => `${JSON.stringify({ kind, apiVersion: 'v1', metadata: {}, items: [item] }, null, 4)}\n`;
  const pod = (status) => list('PodList', { metadata: { name: 'web-0', namespace: 'shop' }, status });
  const node = (status) =>
    list('NodeList', {
      metadata: { name: 'birch' },
      status: {
        nodeInfo: {},
        conditions: [{ type: 'Ready', status, message: 'Kubelet stopped posting node status.' }],
      },
    });
  const waiting = (reason, message, lastState = {}) =>
    pod({ containerStatuses: [{ name: 'app', state: { waiting: { reason, message } }, lastState }] });
  const log = `==== START logs for container app of pod shop/cart-0 ====\n${line('I', 0, 'a.go', 'serving')}==== END logs for container app of pod shop/cart-0 ====\n`;

  it.each([
    [node('Unknown'), 'birch', 'not-ready'],
    [waiting('ImagePullBackOff', 'Back-off pulling image "web:9"'), 'shop/web-0', 'image-pull'],
    [waiting('CrashLoopBackOff', 'back-off 5m0s restarting failed container=app'), 'shop/web-0', 'crash-loop'],
    [waiting('CrashLoopBackOff', 'back-off 5m0s', { terminated: { reason: 'OOMKilled' } }), 'shop/web-0', 'oom'],
    [
      pod({ conditions: [{ reason: 'Unschedulable', message: '0/1 nodes are available' }] }),
      'shop/web-0',
      'unschedulable',
    ],
  ])('show what is still wrong: %#', async (objects, name, cause) => {
    expect((await investigate(objects + log)).incidents).toMatchObject([{ subject: { name }, cause, ongoing: true }]);
  });

  it('are quiet while the node is ready and the pod is being created', async () => {
    expect(await diagnosed(node('True') + waiting('ContainerCreating', '') + log)).toEqual([]);
  });
});
