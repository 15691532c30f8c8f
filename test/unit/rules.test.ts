import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ENTRIES, jsonReport, RULES } from '../../server/src';
import { investigate, line, trace } from './support';

const SAMPLES = ENTRIES.filter(({ kind }) => kind).flatMap(({ sample }) => {
  const parts = /^([IWEF])\d{4} \S+ +\d+ (\S+):\d+\] (.*)$/.exec(sample);
  return parts ? [(at: number) => line(parts[1], at, parts[2], parts[3])] : [];
});
const UPDATE = '"Update" url:/api/v1/nodes/a,verb:PUT';
const REQUESTS = [
  [UPDATE],
  [UPDATE, 'Txn call completed'],
  ['"Get" url:/api/v1/nodes/a,verb:GET', 'About to write a response'],
  ['"List" url:/api/v1/pods,verb:LIST', 'Writing http response done'],
  ['"Call validating webhook" configuration:c,webhook:gate.shop.test,UID:1', 'Request completed'],
].flatMap(([head, step]) => [600, 3000].map((ms) => (at: number) => trace(at, ms, head, step)));

/** Many faults within seconds, so that several rules want the same requests and messages. */
const crowdedLog = fc
  .array(
    fc.tuple(fc.constantFrom(10, 10.01, 11, 12), fc.oneof(fc.constantFrom(...SAMPLES), fc.constantFrom(...REQUESTS))),
    { minLength: 4, maxLength: 30, size: 'max' },
  )
  .map((records) =>
    records
      .toSorted(([a], [b]) => a - b)
      .map(([at, write]) => write(at))
      .join(''),
  );

it('gives the same result in any order of the rules', async () => {
  const original = [...RULES];
  const reportWith = async (rules, text) => {
    Object.assign(RULES, rules);
    return jsonReport(await investigate(text));
  };
  const property = fc.asyncProperty(
    crowdedLog,
    fc.shuffledSubarray(original, { minLength: original.length }),
    async (text, shuffled) => {
      const report = await reportWith(shuffled, text);
      expect(report).toEqual(await reportWith(original, text));
    },
  );
  await fc.assert(property, { numRuns: 500, seed: 1 });
});

it('gives a request that two rules want to the stronger claim', async () => {
  const abort = line('E', 10, 'writers.go', 'apiserver was unable to write a JSON response: http: Handler timeout');
  const outage = line('E', 9, 'status.go', 'etcdserver: no leader');
  const owners = async (text) =>
    (await investigate(text)).incidents.filter(({ requests }) => requests.length > 0).map(({ kind }) => kind);
  expect(await owners(trace(10, 3000, UPDATE) + abort)).toEqual(['request-timeout']);
  expect(await owners(outage + trace(10, 3000, UPDATE) + abort)).toEqual(['etcd-error']);
});

it('infers no stall from a request that is explained already', async () => {
  const http = '"HTTP" verb="PUT" URI="/api/v1/nodes/a" latency="1500ms" audit-ID="x" resp=429';
  const refused = trace(10, 1500, UPDATE, 'Txn call completed') + line('I', 10, 'httplog.go', http);
  const { incidents } = await investigate(refused + trace(10.2, 2000, '"Update" url:/api/v1/nodes/b,verb:PUT'));
  expect(incidents.map(({ kind }) => kind).sort()).toEqual(['slow-request', 'throttling']);
});
