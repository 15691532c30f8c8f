import { describe, expect, it } from 'vitest';
import { explain } from '../../server/src';
import { failOpenWarning, investigate, line, times, trace } from './support';

const REFUSED = 'dial tcp 10.0.0.1:443: connect: connection refused';
const ALLOCATED = line(
  'I',
  102,
  'alloc.go',
  '"allocated clusterIPs" service="shop/hook" clusterIPs={"IPv4":"10.0.0.1"}',
);
const RACE = failOpenWarning(100, 'service "hook" not found') + ALLOCATED;
const END = line('I', 5000, 'a.go', 'later');

async function firstExplanation(text: string) {
  return explain(await investigate(text + END), { source: 0, record: 0 }, 'file:///a.log').story.join(' ');
}

describe('an install-order race', () => {
  it('did not recur if nothing follows', async () => {
    expect(await firstExplanation(RACE)).toContain('It did not recur');
  });

  it.each([
    ['for another cause', failOpenWarning(140, 'x509: certificate is valid for a, not b')],
    [
      'after it had answered',
      trace(120, 600, '"Call validating webhook" configuration:c,webhook:h.example.com,UID:1', 'Request completed') +
        failOpenWarning(140, REFUSED),
    ],
  ])('is followed by a failure within the minute %s', async (_, later) => {
    const story = await firstExplanation(RACE + later);
    expect(story).toContain('It failed again at 09:02:20');
    expect(story).not.toContain('did not recur');
  });

  it('owns up to its later failures', async () => {
    expect(await firstExplanation(RACE + failOpenWarning(140, REFUSED))).toContain('more calls fail until 09:02:20');
  });

  it('does not excuse a webhook that goes on failing', async () => {
    const { verdict } = await investigate(ALLOCATED + times(100, (at) => failOpenWarning(at, REFUSED), 5, 105));
    expect(verdict.text).toMatch(/^100 calls to webhook/);
    expect(verdict.text).not.toContain('race');
  });
});

describe('a burst that ended', () => {
  const etcd = (from: number, error: string) =>
    times(3, (at) => line('E', at, 'status.go', `etcdserver: ${error}`), 1, from);

  it('is the last of its kind, or else names the next, whatever its cause', async () => {
    const first = etcd(0, 'no leader');
    expect(await firstExplanation(first)).toContain('The log goes on without it.');
    for (const error of ['no leader', 'mvcc: database space exceeded']) {
      const story = await firstExplanation(first + etcd(3002, error));
      expect(story).toContain('A similar incident follows 50 min later');
      expect(story).not.toContain('goes on without it');
    }
  });
});
