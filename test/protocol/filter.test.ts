import { describe, expect, it } from 'vitest';
import { line } from '../unit/support';
import { startClient } from './client';
import { flattened, SAMPLE, webhookFailure } from './logs';

const LOG = SAMPLE + webhookFailure('a.example.com');
const at = (clock) => Date.parse(`2026-12-25T${clock}Z`);

async function filter(from, criteria, context = 0) {
  const { uri, count } = await from.custom('filter', { criteria, context });
  return Object.assign(from.client.open(await from.client.rpc.sendRequest('klog/viewText', { uri }), uri), { count });
}

describe('filtering', () => {
  it.each([
    [{ by: 'not-routine' }, 27],
    [{ by: 'text', value: 'txn CALL' }, 2],
    [{ by: 'regex', value: 'Txn call s\\w+" \\d+ms' }, 1],
    [{ by: 'file', value: 'dispatcher.go' }, 1],
    [{ by: 'client', value: 'Helm' }, SAMPLE.match(/user-agent:Helm/g).length],
    [{ by: 'audit', value: '0a3aea98-16b0-42fe-bb86-94a93966a651' }, 1],
    [{ by: 'severity', least: 'warning' }, LOG.match(/^[WE]\d{4}/gm).length],
    [{ by: 'time', start: at('08:54:32'), end: at('08:54:33') }, 3],
  ])('by %j keeps %i records', async (criterion, count) => {
    expect((await filter((await startClient()).open(LOG), [criterion])).count).toBe(count);
  });

  it('offers the incidents, and narrows a filtered view to whole records that lead back to the log', async () => {
    const log = (await startClient()).open(LOG);
    const { choices } = await log.custom('filterChoices');
    const stall = await filter(log, [choices.find(({ label }) => label.startsWith('etcd stalled')).criterion]);
    const view = await filter(stall, [{ by: 'text', value: 'PATCH' }]);
    const { line } = log.positionOf('Trace[873771818]');
    expect([stall.count, view.text]).toEqual([
      7,
      LOG.split('\n')
        .slice(line, line + 5)
        .map((text, n) => `${line + n + 1}: ${text}\n`)
        .join(''),
    ]);
    expect(await view.custom('original', { at: view.positionOf('Txn call') })).toMatchObject({
      uri: log.uri,
      range: { start: { line } },
    });
  });

  it('states its filter in the tab and above the records', async () => {
    const log = (await startClient()).open(LOG, 'untitled:api.log');
    const view = await filter(log, [
      { by: 'severity', least: 'warning' },
      { by: 'text', value: '443/check' },
    ]);
    expect(decodeURIComponent(new URL(view.uri).pathname)).toBe(
      '/api (filtered: warnings and errors, "443 check").log',
    );
    expect((await view.ask('codeLens'))[0].command.title).toMatch(/1 record: warnings and errors, "443\/check"$/);
  });

  it('numbers a flattened log as its restored view does', async () => {
    const numbers = async (text) =>
      (await filter((await startClient()).open(text), [{ by: 'text', value: 'Txn call' }])).text.match(/^\d+/gm);
    const plain = await numbers(LOG);
    expect(plain).toContain('181');
    expect(await numbers(flattened(LOG))).toEqual(plain);
  });

  it('tells context from matches', async () => {
    const log = (await startClient()).open(
      ['a', 'b', 'needle', 'c', 'd'].map((text, n) => line('I', n, 'x.go', text)).join(''),
    );
    expect((await filter(log, [{ by: 'text', value: 'needle' }], 1)).text.match(/^\d./gm)).toEqual(['2-', '3:', '4-']);
  });

  it('refuses a bad pattern and stops a runaway one', async () => {
    const log = (await startClient()).open(line('I', 0, 'x.go', `${'a'.repeat(60)}!`));
    await expect(filter(log, [{ by: 'regex', value: '(' }])).rejects.toThrow('Invalid regular expression');
    await expect(filter(log, [{ by: 'regex', value: '(a+)+$' }])).rejects.toThrow('was stopped');
  });

  it('reads a typed time range, over midnight too', async () => {
    const client = await startClient();
    const log = client.open(['1225 23:00:00', '1226 01:00:00'].map((clock) => webhookFailure('a', clock)).join(''));
    const { span, sessionUri } = await log.custom('filterChoices');
    const parse = (text) => log.custom('parseTimeRange', { uri: sessionUri, text });
    expect(await parse('23:50 to 0:10:05')).toEqual({
      range: { start: span.start + 50 * 60_000, end: span.start + 70 * 60_000 + 6000 - 0.001 },
      text: expect.stringMatching(/-12-25 23:50:00 to .*-12-26 00:10:05$/),
    });
    expect((await parse('00:30 to 00:40')).text).toMatch(/-12-26 00:30:00 to .*-12-26 00:40:59$/);
    expect(await parse('22:99 to 23:50')).toEqual({ problem: '22:99 is not a time of day.' });
    expect(await client.rpc.sendRequest('klog/formatTimeRange', span)).toMatch(/ 23:00:00 to .* 01:00:00$/);
  });
});
