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
