import { describe, expect, it } from 'vitest';
import { packIntoRows } from '../../server/src';
import { line, run } from '../unit/support';
import { startClient } from './client';
import { SAMPLE, webhookFailure } from './logs';

const QUERY = { width: 1000, laneBy: 'client', text: '', kinds: [] };
const barsOf = ({ groups }) => groups.flatMap((group) => group.lanes.flatMap((lane) => lane.bars));

async function opened(text) {
  const log = (await startClient()).open(text);
  const summary = await log.custom('timelineSummary');
  const range = (query = {}) => log.custom('timelineRange', { ...QUERY, ...summary.span, ...query });
  return { log, summary, range };
}

describe('the timeline', () => {
  it('opens on the stall, with a lane for each client', async () => {
    const { summary, range } = await opened(SAMPLE);
    expect(summary.worst).toMatchObject({ kind: 'etcd-slow', shortest: 1683 });
    const shown = await range({ start: summary.worst.start, end: summary.worst.end });
    expect(shown.groups[0].lanes).toHaveLength(7);
    expect(
      barsOf(shown)
        .map((bar) => bar.timeClass)
        .sort(),
    ).toEqual(['etcd', 'etcd', 'read', 'read', 'read', 'read', 'read']);
  });

  it("gives the time of an incident's causes and consequences, and of no other incident", async () => {
    const { log, summary, range } = await opened(run('apiserver-paused'));
    const { bands } = await range();
    const chainOf = async ({ link }) => (await log.custom('timelineDetail', link)).chain;
    const effect = bands.find(({ kind }) => kind === 'request-timeout');
    const both = { start: summary.worst.start, end: Math.max(summary.worst.end, effect.end) };
    expect(await chainOf(summary.worst)).toMatchObject(both);
    expect(await chainOf(effect)).toMatchObject(both);
    expect(await chainOf(bands.find(({ kind }) => kind === 'etcd-slow'))).toBeUndefined();
  });

  it('counts every record in the overview, and routine warnings as info', async () => {
    const { summary } = await opened(SAMPLE + webhookFailure('a.example.com'));
    const total = (counts) => counts.reduce((sum, count) => sum + count);
    expect([total(summary.volume.warning), total(summary.volume.info)]).toEqual([
      1,
      SAMPLE.match(/^[IWE]\d{4}/gm).length,
    ]);
  });

  it('filters by text and by kind, and sums up what is left', async () => {
    const { range } = await opened(SAMPLE);
    expect((await range({ text: 'HELM' })).breakdown.client.map((row) => row.name)).toEqual(['Helm']);
    const { breakdown, bands } = await range({ kinds: ['webhook-slow'] });
    expect(bands).toHaveLength(2);
    expect(breakdown.webhook.map(({ name, count }) => [name, count])).toEqual([
      ['validate.policy.example.com', 9],
      ['inject.sidecar.example.com', 10],
    ]);
  });

  it('merges what is too narrow to see, and loses no request', async () => {
    const bars = barsOf(await (await opened(SAMPLE)).range({ width: 10 }));
    expect(bars.length).toBeLessThan(26);
    expect(bars.reduce((sum, bar) => sum + bar.count, 0)).toBe(26);
  });

  it('nests the separate blocks of a 1.18 request in one waterfall', async () => {
    const { log } = await opened(run('webhooks-1.18'));
    const detail = await log.custom('timelineDetail', { at: log.positionOf('Call mutating webhook') });
    expect(detail.item.summary).toContain('PUT secrets analytics/warehouse-conn');
    expect(detail.waterfall.filter((row) => row.type === 'span').map(({ depth, name }) => `${depth} ${name}`)).toEqual([
      '0 Update',
      '1 GuaranteedUpdate etcd3',
      '1 Call mutating webhook labeler.ops.example.org',
    ]);
  });

  it('charges the time of an apiserver stall to neither etcd nor a webhook', async () => {
    const { log, range } = await opened(run('apiserver-paused'));
    const stalled = await range({ kinds: ['apiserver-stall'], width: 10_000 });
    expect(stalled.breakdown.webhook).toEqual([]);
    expect(barsOf(stalled)).toHaveLength(38);
    for (const bar of barsOf(stalled)) {
      expect([bar.timeClass, bar.segments]).toEqual(['stall', undefined]);
      expect(bar.detail).toMatch(/^[\d.]+ m?s, apiserver stall/);
      const { waterfall, caveat } = await log.custom('timelineDetail', bar.link);
      expect(new Set(waterfall.map(({ timeClass }) => timeClass))).toEqual(new Set(['stall']));
      expect(caveat).toContain('apiserver stall');
    }
    const real = barsOf(await range({ kinds: ['etcd-slow'] }));
    expect(real.map(({ timeClass }) => timeClass)).toContain('etcd');
  });

  it('stacks overlapping items, and piles those that find no row', () => {
    const items = [
      [0, 10],
      [1, 10],
      [2, 12],
      [10, 20],
    ].map(([start, end]) => ({ start, end }));
    expect(packIntoRows(items, 1, 2, (a, b) => a.end > b.end).map(({ row, count, end }) => [row, count, end])).toEqual([
      [0, 1, 10],
      [1, 2, 12],
      [0, 1, 20],
    ]);
  });
});

describe("the timeline's lanes by subject", () => {
  /** One failed call at each of the given seconds. */
  const failures = (name, ...seconds) =>
    seconds.map((second) => webhookFailure(name, `1225 09:30:${String(second).padStart(2, '0')}`));
  const logOf = (...lines) => lines.flat().sort().join('');
  const namesOf = ({ subjectLanes }) => subjectLanes.map(({ subject }) => subject?.name);
  const LOG = logOf(failures('a.test', 0, 30), failures('b.test', 10, 11, 12), failures('c.test', 58, 59));

  it("hold all of a subject's incidents, worst subject first, whatever the range", async () => {
    const { summary, range } = await opened(LOG);
    expect(summary).toMatchObject({ hasSubjects: true, hasRequests: false });
    const whole = await range();
    expect([namesOf(whole), whole.hasSharedLane]).toEqual([['b.test', 'c.test', 'a.test'], false]);
    expect(whole.bands.map(({ lane, row }) => `${lane}.${row}`)).toEqual(['0.0', '1.0', '2.0', '2.0']);
    const start = await range({ end: summary.span.start + 1000 });
    expect(start.subjectLanes).toEqual(whole.subjectLanes);
    expect(start.bands).toMatchObject([{ lane: 2, subject: { type: 'webhook', name: 'a.test' } }]);
  });

  it('leave an incident without a subject in the shared lane', async () => {
    const { range } = await opened(line('E', 0, 'a.go', 'the widget is sulking'));
    const { bands, hasSharedLane, subjectLanes } = await range();
    expect([hasSharedLane, subjectLanes]).toEqual([true, []]);
    expect(bands.map(({ kind, lane }) => [kind, lane])).toEqual([['other-error', undefined]]);
  });

  it('keep overlapping incidents of a subject in the same rows, whatever the range', async () => {
    const untrusted = failures('a.test', 3, 6, 9).map((text) =>
      text.replace(/dial tcp.*/, 'x509: certificate signed by unknown authority'),
    );
    const { summary, range } = await opened(logOf(failures('a.test', 0, 4), untrusted));
    expect((await range()).bands.map(({ row }) => row)).toEqual([0, 1]);
    expect(await range({ start: summary.span.end - 1000 })).toMatchObject({
      subjectLanes: [{ rows: 2 }],
      bands: [{ row: 1 }],
    });
  });

  it('put the rest of many subjects in one lane, until the filter picks them', async () => {
    const { range } = await opened(logOf(...Array.from({ length: 50 }, (_, n) => failures(`hook-${n}.test`, n))));
    const { subjectLanes, bands } = await range();
    expect(subjectLanes.map(({ subjectCount }) => subjectCount)).toEqual([...Array(12).fill(1), 38]);
    expect(bands.reduce((sum, { count }) => sum + count, 0)).toBe(50);
    const { name } = bands.at(-1).subject;
    const picked = await range({ text: `Webhook ${name}` });
    expect([namesOf(picked), picked.groups[0].marks.length]).toEqual([[name], 1]);
  });

  it('say which incident is ongoing, also when it is merged into a worse one', async () => {
    const { log, range } = await opened(LOG);
    const ongoing = (await range()).bands.filter((band) => band.ongoing);
    expect(ongoing.map(({ subject }) => subject.name)).toEqual(['c.test']);
    expect((await log.custom('timelineDetail', ongoing[0].link)).incident.ongoing).toBe(true);
    const merged = await (await opened(logOf(failures('a.test', 0, 1, 2, 20)))).range({ width: 1 });
    expect(merged.bands).toMatchObject([{ count: 2, ongoing: true, title: expect.stringMatching(/^3 calls/) }]);
  });
});

describe('the incident list', () => {
  it('lists incidents in either order, with their records, then the routine messages', async () => {
    const log = (await startClient()).open(SAMPLE);
    const worst = await log.custom('list', { order: 'worst' });
    expect(worst.map((node) => node.type)).toEqual(['incident', 'incident', 'incident', 'routine']);
    expect(worst[0].label).toMatch(/^etcd stalled/);
    expect((await log.custom('list', { order: 'time' }))[0].label).toMatch(/^08:54:14 Webhook/);
    expect(await log.custom('list', { order: 'worst', parent: worst[0].key })).toHaveLength(7);
    expect((await log.custom('list', { order: 'worst', parent: 'routine' })).map((node) => node.label)).toContain(
      `${SAMPLE.match(/Skipping API/g).length} × An API version is not served`,
    );
  });

  it('sums up recurring incidents, and pages through them', async () => {
    const panics = Array.from({ length: 130 }, (_, n) =>
      line('E', n * 20, 'runtime.go', 'Observed a panic: oops'),
    ).join('');
    const log = (await startClient()).open(panics);
    const [group] = await log.custom('list', { order: 'worst' });
    expect(group.label).toMatch(/^130 × /);
    const page = await log.custom('list', { order: 'worst', parent: group.key });
    expect(page.at(-1).label).toBe('30 more');
    expect(await log.custom('list', { order: 'worst', parent: page.at(-1).key })).toHaveLength(30);
  });
});
