import { describe, expect, it } from 'vitest';
import { problemsInRuns, regressions } from '../../server/src';
import { failOpen, investigate, line, START, times } from './support';

const refused = (count, webhook) => times(count, (n) => failOpen(100 + n, 'connection refused', webhook));
const crashing = (pod) =>
  line(
    'E',
    50,
    'pod_workers.go',
    `"Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"web\\" with CrashLoopBackOff: \\"back-off 5m0s restarting failed container=web\\"" pod="shop/${pod}"`,
  );

it('lists what only some runs have before what all have, and marks the run that stands out', async () => {
  const logs = [refused(2, 'all.test'), refused(2, 'all.test') + refused(1, 'rare.test'), refused(30, 'all.test')];
  const problems = problemsInRuns(await Promise.all(logs.map((log) => investigate(START + log))));
  expect(
    problems.map(({ worst, groups, standsOut, isInEveryRun }) => [
      worst.webhook,
      groups.map((group) => group?.count),
      standsOut,
      isInEveryRun,
    ]),
  ).toEqual([
    ['rare.test', [undefined, 1, undefined], [false, false, false], false],
    ['all.test', [2, 2, 30], [false, false, true], true],
  ]);
});

const podError = (container, error) =>
  line(
    'E',
    50,
    'pod_workers.go',
    `"Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"${container}\\" with ${error}" pod="shop/web-0"`,
  );
const crash = (container) =>
  podError(container, `CrashLoopBackOff: \\"back-off 5m0s restarting failed container=${container} pod=web-0\\"`);
const misconfigured = (reason) => podError('app', `CreateContainerConfigError: \\"${reason}\\"`);
const forbidden = (user, resource) =>
  times(
    6,
    (n) =>
      line(
        'E',
        n,
        'reflector.go',
        `Failed to watch *v1.X: ${resource} is forbidden: User "${user}" cannot list resource "${resource}" in API group "" at the cluster scope`,
      ),
    60,
  );

it.each([
  ['container', crash('sidecar'), crash('app')],
  [
    'error',
    misconfigured('secret db not found'),
    misconfigured('container has runAsNonRoot and image will run as root'),
  ],
  ['user', forbidden('ann', 'pods'), forbidden('bo', 'pods')],
  ['resource', forbidden('ann', 'pods'), forbidden('ann', 'secrets')],
])('another %s is another fault, among runs and against a baseline', async (_, one, other) => {
  const [first, again, second, both] = await Promise.all([one, one, other, one + other].map((log) => investigate(log)));
  expect(problemsInRuns([first, again, second]).map(({ groups }) => groups.map(Boolean))).toEqual([
    [false, false, true],
    [true, true, false],
  ]);
  expect([again, second].map((run) => regressions(first, run).length)).toEqual([0, 1]);
  expect(regressions(both, second)).toEqual([]);
});

describe('against a baseline', () => {
  const against = async (baseline, run) =>
    regressions(await investigate(START + baseline), await investigate(START + run)).map(
      ({ change, bad: { worst } }) => `${change} ${worst.subject.name} ${worst.cause}`,
    );

  it('the same problem, a milder one or none is no regression', async () => {
    for (const run of [refused(20), refused(1), '']) expect(await against(refused(20), run)).toEqual([]);
  });

  it('a pod of the same workload is the same problem, and one of another is not', async () => {
    expect(await against(crashing('web-7d9c5b-x2k8p'), crashing('web-56fb4d-q9zt4'))).toEqual([]);
    expect(await against(crashing('web-7d9c5b-x2k8p'), crashing('cart-0'))).toEqual(['new shop/cart-0 crash-loop']);
  });

  it('a much larger problem is worse', async () => {
    expect(await against(refused(2), refused(20))).toEqual(['worse h.example.com connection-refused']);
  });

  it('another cause is new, even for a webhook that fails in the baseline', async () => {
    const expired = failOpen(100, 'x509: certificate has expired or is not yet valid');
    expect(await against(refused(2), expired)).toEqual([
      expect.stringMatching(/^new h\.example\.com (?!connection-refused)/),
    ]);
  });
});
