import { describe, expect, it } from 'vitest';
import { compare, investigateTexts, markdownReport, Redactor } from '../../server/src';
import { webhookFailure } from '../protocol/logs';
import { diagnosed, investigate, line, NOW, run, SAMPLE } from './support';

const word = (n: number) => [...String(n)].map((digit) => 'abcdefghij'[digit]).join('');

describe('several logs', () => {
  const slowDisk = [run('slow-disk'), run('slow-disk', 'etcd')];

  it("names the disk, with evidence from etcd's log and the apiserver's", async () => {
    const [stall] = (await investigate(slowDisk)).incidents;
    expect(stall).toMatchObject({ kind: 'etcd-slow', cause: 'disk', confidence: 'certain' });
    expect(new Set(stall.members.map((member) => member.source))).toEqual(new Set([0, 1]));
  });

  it('ties the lost leases to the stall', async () => {
    const { incidents } = await investigate(
      ['kube-apiserver', 'kube-scheduler', 'kube-controller-manager'].map((file) => run('long-stall', file)),
    );
    expect(incidents.filter((incident) => incident.cause === 'lost').map((incident) => incident.causedBy)).toEqual([
      incidents[0],
      incidents[0],
    ]);
  });

  it('joins audit events by their id, adding the user and the code but no count', async () => {
    const logs = [run('audited'), run('audited', 'audit')];
    expect(await diagnosed(logs)).toEqual(await diagnosed(logs[0]));
    expect((await investigate(logs)).incidents[0].requests[0]).toMatchObject({
      caller: { user: 'lab-app' },
      status: expect.toBeOneOf([200, 201]),
    });
  });

  it('warns of a clock that is whole hours off, and lines it up when shifted', async () => {
    const ahead = [slowDisk[0], slowDisk[1].replaceAll('T09:', 'T11:')];
    expect((await investigate(ahead)).notes).toMatchObject([
      { code: 'clock-offset', source: 1, message: expect.stringContaining('-2h') },
    ]);
    const shifted = await investigateTexts(
      ['api.log', 'etcd.log'].map((name, n) => ({ name, text: ahead[n] })),
      { shifts: [{ file: 'etcd.log', shift: -7_200_000 }], now: NOW },
    );
    expect([shifted.notes, shifted.incidents[0].cause]).toEqual([[], 'disk']);
    expect((await investigate([slowDisk[0], slowDisk[1].replaceAll('T09:0', 'T09:3')])).notes).toMatchObject([
      { code: 'logs-do-not-overlap' },
    ]);
  });
});

describe('comparing two runs', () => {
  it('leads with what is new, and shows what both have as common', async () => {
    const [good, bad] = await Promise.all(
      [run('healthy'), SAMPLE].map((text) => investigate(text + webhookFailure('a.example.com', '1225 08:55:00'))),
    );
    const { verdict, incidents, messages } = await compare(good, bad);
    expect(verdict).toMatch(
      /^New or worse in the bad run: 1 etcd stall \(bad run: 7 requests in 3\.0 s, waiting up to 3\.0 s; good run: none\), .* Common to both: 1 failed call to webhook a\.example\.com \(bad run: once; good run: once\)\.$/,
    );
    expect(incidents.map(({ change }) => change)).toEqual(['new', 'new', 'new', 'common']);
    expect(
      messages
        .filter((message) => !message.isRoutine)
        .map(({ change, shape }) => `${change} ${shape}`)
        .sort(),
    ).toEqual(['Create', 'Get', 'Patch', 'Update'].map((name) => `new Trace "${name}"`));
  });

  it('sees no difference in ids, addresses, times and source lines, but does in frequency', async () => {
    const good = line('E', 0, 'a.go', 'pod 7f3a on 10.0.0.1 failed') + line('E', 1, 'a.go', 'old');
    const bad = line('E', 500, 'a.go', 'pod 99c1 on 10.9.8.7 failed').replace(':42]', ':57]');
    const changes = async (text: string) =>
      (await compare(await investigate(good), await investigate(text))).messages.map(({ change, bad }) => [
        change,
        bad.count,
      ]);
    expect(await changes(bad)).toEqual([['gone', 0]]);
    expect(await changes(bad.repeat(9))).toEqual([
      ['more', 9],
      ['gone', 0],
    ]);
  });
});

describe('the report for a ticket', () => {
  it('has the verdict, the incidents with their clients, evidence with lines, limits and checks', async () => {
    const report = markdownReport(await investigate(SAMPLE), false);
    expect(report.match(/^### .*/gm)).toEqual([
      '### Incidents',
      '### Evidence',
      '### What the log cannot show',
      '### Check next',
    ]);
    expect(report).toMatch(/\| 1 \| warning \| 08:54:32\.758 \| 08:54:35\.771 \| etcd stalled .* \| .*Helm.* \|/);
    expect(report).toContain('- line 179: `08:54:35.768 3.0 s: PATCH configmaps shop/storefront-config');
  });

  it('keeps log text in its cell and its code span', async () => {
    const report = markdownReport(await investigate(line('E', 0, 'a.go', 'a | b `` <img src=x> @octocat')), false);
    const row = report.split('\n').find((text) => text.startsWith('| 1 '));
    expect(row?.split('|')).toHaveLength(8);
    expect(row).toContain('\\`\\` \\<img src=x\\> \\@\u200boctocat');
    expect(report).toMatch(/^- line 1: ``` E0312 .* @octocat ```$/m);
  });

  it('fits in a GitHub comment', async () => {
    const hostile = Array.from({ length: 900 }, (_, n) => line('E', n, 'a.go', `${word(n % 300)} ${'`'.repeat(2000)}`));
    const investigation = await investigate(hostile.join(''));
    expect(markdownReport(investigation, await Redactor.of([investigation])).length).toBeLessThanOrEqual(65_536);
  });
});
