import { describe, expect, it } from 'vitest';
import { foldRepeats, historyOf, mentionsIn, parsePeriod } from '../../server/src';
import { investigate, line, run, times } from './support';

const [UID, OTHER_UID] = ['c', 'd'].map((digit) => `${digit.repeat(8)}-1e7d-4a1b-8e46-db7a8d8b62e2`);
const [SANDBOX, CONTAINER, FOREIGN] = ['1a', '2b', '3c'].map((pair) => pair.repeat(32));

/** Of some messages, the numbers of those in an object's history. */
async function found(name, messages) {
  const log = messages.map((message, n) => line('I', n, 'x.go', message)).join('');
  return (await historyOf(await investigate(log), name)).refs.map(({ record }) => record);
}

describe('the names in a record', () => {
  it.each([
    [`"Pod started" pod="shop/web-0" podUID="${UID}"`, 'pod shop/web-0 uid'],
    [`Error syncing pod ${UID} ("web-0_shop(${UID})"), skipping`, 'pod shop/web-0 uid'],
    [`volume "v" pod \\"web-0\\" (UID: \\"${UID}\\") " pod="shop/web-0"`, 'pod shop/web-0 uid'],
    [`RunPodSandbox for &PodSandboxMetadata{Name:web-0,Uid:${UID},Namespace:shop,Attempt:0,}`, 'pod shop/web-0 uid'],
    [`{"msg":"x","pod":{"name":"web-0","namespace":"shop"},"podUID":"${UID}"}`, 'pod shop/web-0 uid'],
    [`open /var/log/pods/shop_web-0_${UID}/web/0.log`, 'pod shop/web-0 uid'],
    ['Get "https://10.0.0.1:6443/api/v1/namespaces/shop/pods/web-0/status?timeout=1s"', 'pod shop/web-0'],
    ['key:/registry/minions/worker-2 took long', 'node worker-2'],
    ['"Registered" node="worker-2"', 'node worker-2'],
    ['"Reconciler error" controller="cart" namespace="shop" name="blue"', 'shop/blue'],
    ['"SyncLoop ADD" pods=[shop/a shop/b]', 'shop/a,shop/b'],
    ['--register-node="true" could not sync pod: context canceled', ''],
    ['userAgent="kube-probe/1.34" port="22/tcp"', ''],
    ['accept="application/json" apiVersion="apps/v1" node is not ready, read and/or write', ''],
  ])('%s', (text, expected) => {
    const named = mentionsIn(text).map(({ type, namespace, name, uid }) =>
      [type, namespace ? `${namespace}/${name}` : name, uid === UID && 'uid'].filter(Boolean).join(' '),
    );
    expect([...new Set(named)].join()).toBe(expected);
  });
});

describe("an object's history", () => {
  it('has its name as a whole word only', async () => {
    const messages = [
      'pod="shop/web-1"',
      'pod="shop/web-10"',
      'pod="shop/old-web-1"',
      'name%3Dweb-1&x',
      'event web-1.17a8',
    ];
    expect(await found('web-1', messages)).toEqual([0, 3, 4]);
  });

  it('leaves out a namesake in another namespace, and what could be either', async () => {
    const messages = [
      'pod="shop/db-0"',
      'pod="test/db-0"',
      `"db-0_test(${OTHER_UID})"`,
      `gone podUID="${OTHER_UID}"`,
      'db-0 is slow',
    ];
    expect(await found('shop/db-0', messages)).toEqual([0]);
    expect(await found('shop/db-0', [messages[0], messages[4]])).toEqual([0, 1]);
    expect(await found('other/db-0', [messages[0], messages[4]])).toEqual([]);
    expect(await found('shop/db-0', [messages[4]])).toEqual([0]);
    expect(await found('db-0', messages)).toEqual([0, 1, 2, 3, 4]);
  });

  const LIFE = [
    `"Cleaned up" path="/kubepods-pod${UID.replaceAll('-', '_')}.slice"`,
    `RunPodSandbox for &PodSandboxMetadata{Name:web-0,Uid:${UID},Namespace:shop,} returns sandbox id "${SANDBOX}"`,
    `CreateContainer within sandbox "${SANDBOX}" returns container id "${CONTAINER}"`,
    `shim disconnected id=${CONTAINER.slice(0, 13)}`,
    `shim disconnected id=${FOREIGN}`,
  ];

  it.each([
    'web-0',
    'shop/web-0',
    'pod/web-0',
    'statefulset.apps/web-0',
    SANDBOX.slice(0, 12),
    'Pod shop/web-0',
    `web-0_shop(${UID})`,
    UID,
  ])('goes from %s to its UID, its sandbox and its containers', async (name) =>
    expect(await found(name, LIFE)).toEqual([0, 1, 2, 3]),
  );

  it.each([
    ['an image', `"Pulled" pod="shop/web-0" image="sha256:${FOREIGN}"`],
    ['a victim', `"Preempting" pod="shop/web-0" victim pod "shop/other" containerID="${FOREIGN}"`],
    ['a list', `failed to remove ${CONTAINER}, failed to remove ${FOREIGN}`],
  ])('does not adopt the id of %s', async (_, message) => {
    expect(await found('web-0', [...LIFE, message])).toEqual([0, 1, 2, 3, 5]);
  });

  it("does not take a pod's ids for those of its node", async () => {
    const bound = `"Bound" pod="shop/web-0" node="worker-2" podUID="${UID}" containerID="${CONTAINER}"`;
    expect(await found('worker-2', [...LIFE, bound])).toEqual([5]);
  });

  it('joins through a record outside the period', async () => {
    const investigation = await investigate(LIFE.map((message, n) => line('I', n, 'x.go', message)).join(''));
    const period = parsePeriod({ since: '09:00:03' }, investigation);
    expect(await historyOf(investigation, 'web-0', { period })).toMatchObject({
      refs: [{ record: 3 }],
      outsidePeriod: 3,
    });
  });

  it('merges the kubelet and the runtime by time, and has nothing of another pod', async () => {
    const investigation = await investigate(['kubelet', 'containerd'].map((file) => run('failing-pods', file)));
    const { refs, identity } = await historyOf(investigation, 'shop/checkout-68d585f958-p7ppm');
    const [moments, texts] = [
      refs.map((ref) => investigation.time(ref)),
      refs.map((ref) => investigation.record(ref).text),
    ];
    expect(moments).toEqual(moments.toSorted((a, b) => a - b));
    expect([identity.uids.size, identity.containerIds.size]).toEqual([1, 6]);
    expect(texts.filter((text) => text.includes('shim disconnected" id='))).toHaveLength(10);
    expect(texts.filter((text) => /shop\/(?!checkout)/.test(text))).toEqual([]);
  });

  it('is found in a log whose lines a terminal has broken', async () => {
    const text = run('failing-pods', 'kubelet');
    const count = async (log) => (await historyOf(await investigate(log), 'checkout-68d585f958-p7ppm')).refs.length;
    expect(await count(text.replace(/.{80}(?=.)/g, '$&\n'))).toBe(await count(text));
  });
});

it('folds a cycle of repeats, but not another exit code or a return after a long pause', async () => {
  const cycle = (at, code = 1) =>
    line('I', at, 'x.go', `"Started" pod="shop/web" id="a${at}"`) +
    line('I', at + 1, 'x.go', `"Died" pod="shop/web" exitCode=${code}`);
  const investigation = await investigate(times(3, cycle, 10) + cycle(30, 137) + cycle(3000));
  const folded = foldRepeats(investigation, (await historyOf(investigation, 'shop/web')).refs);
  expect(folded.map(({ first, last, count }) => `${first.record}-${last.record} ×${count}`)).toEqual([
    '0-6 ×4',
    '1-5 ×3',
    '7-7 ×1',
    '8-8 ×1',
    '9-9 ×1',
  ]);
});

it('folds no records that name different objects', async () => {
  const bound = (n) => line('I', n, 'x.go', `"Successfully bound pod to node" pod="shop/db-0" node="worker-${n}"`);
  const investigation = await investigate(times(2, bound));
  expect(foldRepeats(investigation, (await historyOf(investigation, 'db-0')).refs)).toHaveLength(2);
});
