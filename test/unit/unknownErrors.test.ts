// Errors that no entry of the catalogue knows.
import { describe, expect, it } from 'vitest';
import { diagnosed, investigate, line, times } from './support';

const failure = (at, error, fields = '') =>
  line('E', at, 'sync.go', `"Could not sync the ledger" err=${JSON.stringify(error)} ${fields}`.trimEnd());
const call = (error) => `saving the entry: Post "https://ledger.test:8443/entries": ${error}`;
const REFUSED = call('dial tcp 10.0.0.7:8443: connect: connection refused');
const later = (at) => line('I', at, 'a.go', 'still here');

describe('the innermost error', () => {
  it.each([
    [REFUSED, 'connection-refused', 'ledger.test:8443 refuses connections'],
    [call('dial tcp: lookup ledger.test on 10.96.0.10:53: no such host'), 'dns', 'ledger.test'],
    [call('context deadline exceeded'), 'timeout', 'ledger.test:8443 did not answer in time'],
    [call('x509: certificate signed by unknown authority'), 'cert-unknown-authority', 'is not trusted'],
    [call('x509: certificate has expired or is not yet valid'), 'cert-expired', 'expired'],
    ['loading the key: secret "ledger-key" not found', 'not-found', 'secret "ledger-key" not found'],
    [`${'wrapped once more: '.repeat(400)}the ledger is closed today`, undefined, 'the ledger is closed today'],
  ])('is the cause and ends the title: %#', async (error, cause, words) => {
    const { incidents } = await investigate(failure(0, error));
    expect(incidents.map((incident) => [incident.cause, incident.title])).toEqual([
      [cause, expect.stringContaining(words)],
    ]);
  });
});

it.each([
  ['pod="shop/web-0"', 'pod', 'shop/web-0'],
  ['node="birch"', 'node', 'birch'],
  ['name="main" namespace="shop"', 'object', 'shop/main'],
  ['controllerKind="Ledger" name="main" namespace="shop"', 'object', 'Ledger shop/main'],
  ['key="shop/main"', 'object', 'shop/main'],
])('takes the subject from %s', async (fields, type, name) => {
  expect((await investigate(failure(0, REFUSED, fields))).incidents[0].subject).toEqual({ type, name });
});

describe('repeats', () => {
  const lease = (at) => line('E', at, 'controller.go', '"Failed to update lease" err="EOF"');

  it.each([
    ['every 10 s', [0, 10, 20, 30, 40, 50], 1],
    ['with a back-off that doubles', [0, 10, 30, 70, 150, 310], 1],
    ['in two spells an hour apart', [0, 10, 20, 3600, 3610, 3620], 2],
  ])('%s are grouped by their rhythm', async (_, seconds, count) => {
    expect(await diagnosed(seconds.map(lease).join(''))).toHaveLength(count);
  });

  it('are kept apart by their cause', async () => {
    const log = times(6, (n) => failure(n * 10, REFUSED) + failure(n * 10, 'the ledger is closed today'));
    expect(await diagnosed(log)).toEqual([
      '09:00:00 warning other-error ×6 connection-refused',
      '09:00:00 warning other-error ×6',
    ]);
  });

  it('matter if they lasted, and not if they were a blip', async () => {
    const severity = async (count) =>
      (await investigate(times(count, (n) => failure(n * 10, REFUSED)) + later(3000))).verdict.severity;
    expect([await severity(1), await severity(12)]).toEqual(['info', 'warning']);
  });
});

it.each([
  ['2026-03-12T09:00:00Z\tERROR\tledger\tentry 17 is unbalanced\n', 'ERROR\tledger\tentry 3 is unbalanced'],
  ['time="2026-03-12T09:00:00Z" level=error msg="entry 17 is unbalanced"\n', 'level=error msg="entry 3 is unbalanced"'],
  ['time="2026-03-12T09:00:00Z" level=error msg="entry 17 is unbalanced"\n', 'entry 3 is unbalanced'],
])('is routine by a setting that quotes its message or its whole line: %#', async (text, routine) => {
  expect(await diagnosed(text)).toHaveLength(1);
  expect(await diagnosed(text, { routineMessages: [routine] })).toEqual([]);
});
