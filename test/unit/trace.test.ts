import { describe, expect, it } from 'vitest';
import { attribute, culpritOf, MAX_SPAN_DEPTH, parseTrace, sharesOf, traceFields } from '../../server/src';

const block = (header: string, ...lines: string[]) => [header, ...lines].map((line) => `Trace[7]: ${line}`).join('\n');
const header = (name: string, total: number, start = '09:15:01.000') =>
  `"${name}" verb:PUT (12-Mar-2024 ${start}) (total time: ${total}ms):`;

function blame(text: string) {
  const trace = parseTrace(text);
  const { culprit, webhook, duration } = culpritOf(sharesOf(attribute(trace).segments), trace.root.duration);
  return `${webhook || culprit} ${Math.round(duration)}`;
}

describe('parsing', () => {
  it('nests by brackets, not by spaces', () => {
    const { root } = parseTrace(
      block(
        header('Update', 900),
        '["A" 800ms (09:15:01.010)',
        '["B" 700ms (09:15:01.020)',
        '---"b" 600ms (09:15:01.620)]]',
        '---"c" 69ms (09:15:01.900)',
      ),
    );
    expect(root.items).toMatchObject([
      { name: 'A', start: 10, items: [{ name: 'B', start: 20, items: [{ name: 'b', start: 20, duration: 600 }] }] },
      { name: 'c', start: 831, duration: 69 },
    ]);
  });

  it('splits fields only at known keys', () => {
    const text = block(
      '"Get" accept:application/json, */*,audit-id:,client:::1,resource:/v1, Resource=pods (12-Mar-2024 09:15:01.000) (total time: 900ms):',
    );
    const fields = traceFields(parseTrace(text).root);
    expect(fields.map(({ key, valueStart, valueEnd }) => [key, text.slice(valueStart, valueEnd)])).toEqual([
      ['accept', 'application/json, */*'],
      ['audit-id', ''],
      ['client', '::1'],
      ['resource', '/v1, Resource=pods'],
    ]);
  });

  it('caps the depth of spans', () => {
    let span = parseTrace(block(header('Update', 900), ...Array(5000).fill('["A" 800ms (09:15:01.010)'))).root;
    let depth = 0;
    for (; span.items.length > 0; depth++) span = span.items[0];
    expect(depth).toBe(MAX_SPAN_DEPTH + 1);
  });
});

describe('blame', () => {
  const update = '["GuaranteedUpdate etcd3" key:/secrets/a/b,type:*core.Secret,resource:secrets 1000ms (09:15:01.000)';
  const hook = '["Call validating webhook" configuration:c,webhook:h.example.com,operation:UPDATE';

  it.each([
    [
      'a slow write, counted once',
      [update, '---"Txn call completed" 990ms (09:15:01.995)]', '---"Object stored in database" 991ms (09:15:01.996)'],
      'etcd 990',
    ],
    [
      'a webhook inside the etcd span',
      [
        update,
        '---"About to Encode" 990ms (09:15:01.990)]',
        `${hook} 995ms (09:15:01.005)`,
        '---"Request completed" 980ms (09:15:01.985)]',
      ],
      'h.example.com 980',
    ],
    ['a webhook that never answered', [`${update}]`, `${hook} 995ms (09:15:01.005)]`], 'h.example.com 995'],
    [
      'etcd after a failed call, whose number is only an upper bound',
      [update, '---"Txn call completed" 700ms (09:15:02.000)]', `${hook} 1000ms (09:15:01.000)]`],
      'etcd 700',
    ],
    ['nobody for a span that only has etcd in its name', [`${update}]`], 'unknown 1000'],
    [
      'nobody where no step has half',
      ['---"Txn call completed" 400ms (09:15:01.400)', '---"Writing http response done" 400ms (09:15:01.900)'],
      'unknown 1000',
    ],
    [
      "etcd for an event's lease",
      [
        '["Create etcd3" key:/events/a/b,type:*core.Event,resource:events 1000ms (09:15:01.000)',
        '---"TransformToStorage succeeded" 990ms (09:15:01.990)]',
      ],
      'etcd 990',
    ],
    [
      'encryption for the same step on a secret',
      [update, '---"TransformToStorage succeeded" 990ms (09:15:01.990)]'],
      'encryption 990',
    ],
    ['etcd where 1.20 zeroed the seconds', ['---"Transaction committed" 990ms (09:15:00.995)'], 'etcd 990'],
  ])('goes to %s', (_, lines, expected) => {
    expect(blame(block(header('Update', 1000), ...lines))).toBe(expected);
  });

  it('crosses midnight', () => {
    expect(
      blame(block(header('Get', 1000, '23:59:59.500'), '---"About to write a response" 999ms (00:00:00.499)')),
    ).toBe('read 999');
  });

  it('reads the steps of 1.18 and before', () => {
    const old =
      '"GuaranteedUpdate etcd3: *v1.Endpoints" (started: 2020-03-12 09:15:01.2 +0000 UTC m=+88.1) (total time: 1.5s):';
    expect(blame(block(old, '[1.49s] [1.2s] Transaction committed'))).toBe('etcd 1200');
    expect(blame(block(old, '[1.49s] [1.2s] Transaction prepared'))).toBe('unknown 1500');
  });
});
