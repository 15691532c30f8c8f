// Messages of controllers that are harmless in passing, and a fault when one object is stuck on them.
import { describe, expect, it } from 'vitest';
import { diagnosed, investigate, line, times } from './support';

const fields = (name) => `controller="ledger" controllerKind="Ledger" namespace="shop" name="${name}"`;
const failed = (at, error, name = 'main') =>
  line('E', at, 'controller.go', `"Reconciler error" err=${JSON.stringify(error)} ${fields(name)}`);
const titlesOf = async (text) =>
  (await investigate(text)).incidents.filter(({ severity }) => severity !== 'info').map(({ title }) => title);

describe.each([
  ['a conflict', (at, name) => failed(at, 'updating the status: the object has been modified', name), 'modified'],
  ['a name that is taken', (at, name) => failed(at, 'services "db" already exists', name), 'already exists'],
  [
    'a denial',
    (at, name) => failed(at, 'admission webhook "gate.test" denied the request: no owner label', name),
    'no owner label',
  ],
  ['a wait', (at, name) => line('I', at, 'ledger.go', `"Waiting for the database" ${fields(name)}`), 'the database'],
])('%s', (_, message, words) => {
  it('is a fault if one object has it for an hour', async () => {
    const titles = await titlesOf(times(30, (n) => message(n * 120, 'main')));
    expect(titles).toEqual([expect.stringMatching(new RegExp(`Ledger shop/main.*${words}`))]);
  });

  it('is none for a minute, nor on one object after another', async () => {
    expect(await titlesOf(times(4, (n) => message(n * 20, 'main')))).toEqual([]);
    expect(await titlesOf(times(30, (n) => message(n * 120, `ledger-${n}`)))).toEqual([]);
  });
});

it('excuses a cancelled reconcile during a stop, but no failure at a start', async () => {
  const stop = line('I', 0, 'internal.go', '"Stopping and waiting for non leader election runnables"');
  expect(await diagnosed(stop + failed(0.1, 'saving: context canceled'))).toEqual([]);
  const start = line('I', 0, 'main.go', '"starting manager"');
  expect(await diagnosed(start + failed(1, 'bad spec') + line('I', 600, 'a.go', 'still here'))).toHaveLength(1);
});

it('is not alarmed when a controller misses a deleted object once', async () => {
  expect(await titlesOf(failed(0, 'Ledger.shop.test "main" not found'))).toEqual([]);
  expect(await titlesOf(failed(0, 'Secret "key" not found'))).toHaveLength(1);
});

it('blames a refused connection, not the discovery that it broke', async () => {
  const error =
    'unable to retrieve the complete list of server APIs: v1: Get "https://10.0.0.5:6443/api/v1?timeout=10s": dial tcp 10.0.0.5:6443: connect: connection refused';
  expect(await diagnosed(failed(0, error))).toEqual(['09:00:00 warning apiserver-unreachable ×1 connection-refused']);
});

describe('an unknown failure at Info', () => {
  const failures = times(5, (n) => line('I', n * 60, 'a.go', 'Error processing "disk-1": the disk is in use'));

  it('is an incident if it is what the log is about', async () => {
    expect(await diagnosed(failures)).toEqual(['09:00:00 warning other-error ×5']);
  });

  it('is otherwise counted as not judged', async () => {
    const { incidents, verdict } = await investigate(failures + times(30, () => line('I', 240, 'a.go', 'still here')));
    expect([incidents, verdict.text]).toEqual([[], expect.stringContaining('Not judged: 5 failures logged at Info.')]);
  });
});
