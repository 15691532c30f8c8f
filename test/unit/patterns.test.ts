import { describe, expect, it } from 'vitest';
import { filterRecords, parsePeriod, patternsOf } from '../../server/src';
import { failOpenWarning, investigate, line, run, times } from './support';

const tick = (n) => line('I', n, 'loop.go', `synced 10.0.0.${n} in ${n}ms`);
const LOG =
  times(24, tick) +
  line('W', 30, 'client_config.go', 'Neither --kubeconfig nor --master was specified.  Using the inClusterConfig.') +
  times(3, (n) => failOpenWarning(40 + n, 'connection refused')) +
  times(2, (n) => line('E', 47 + n, 'odd.go', `the flux is odd in "tank-${'ab'[n]}"`));

const rowsOf = ({ patterns }) => patterns.map(({ count, level, status }) => `${count} ${level} ${status}`);
const total = ({ patterns }) => patterns.reduce((sum, { count }) => sum + count, 0);

describe('patterns', () => {
  it('are listed most frequent first, with their level and what is known of them', async () => {
    const found = await patternsOf(await investigate(LOG));
    expect(rowsOf(found)).toEqual(['24 info unknown', '3 warning explained', '2 error unknown', '1 warning routine']);
    expect(found.patterns[0]).toMatchObject({
      shape: 'synced … in …',
      refs: [{ record: 0 }, { record: 1 }, { record: 2 }],
    });
  });

  it('are plotted over the period of the log', async () => {
    const { patterns } = await patternsOf(await investigate(LOG));
    expect(patterns[0].plot).toEqual([...Array(12).fill(2), ...Array(12).fill(0)]);
    expect(patterns[2].plot).toEqual([...Array(23).fill(0), 2]);
  });

  it('are routine only if every record is', async () => {
    const pod = (name, at) => line('E', at, 'odd.go', `"The flux is odd" pod="shop/${name}"`);
    const settings = { routineMessages: [{ message: 'The flux is odd', subject: 'shop/a' }] };
    expect(rowsOf(await patternsOf(await investigate(pod('a', 1), settings)))).toEqual(['1 error routine']);
    expect(rowsOf(await patternsOf(await investigate(pod('a', 1) + pod('b', 2), settings)))).toEqual([
      '2 error unknown',
    ]);
  });

  it('count a record once if two logs have it', async () => {
    const text = run('failing-pods', 'kubelet');
    expect(total(await patternsOf(await investigate([text, text])))).toBe((await investigate(text)).recordCount);
  });

  it('cover only the period that is asked for', async () => {
    const investigation = await investigate(LOG);
    const period = parsePeriod({ since: '09:00:20', until: '09:00:41' }, investigation);
    expect(rowsOf(await patternsOf(investigation, { period }))).toEqual([
      '4 info unknown',
      '2 warning explained',
      '1 warning routine',
    ]);
  });

  it('tell audit events apart by verb, resource and status', async () => {
    const { patterns } = await patternsOf(await investigate(run('audited', 'audit')));
    expect(patterns.map(({ shape }) => shape)).toContain('Audit event: get leases, 200');
  });

  it('have one shape for all flags', async () => {
    const { patterns } = await patternsOf(await investigate(run('failing-pods', 'kubelet')));
    expect(patterns.filter(({ shape }) => shape.startsWith('FLAG'))).toMatchObject([
      { shape: 'FLAG: --…', status: 'routine' },
    ]);
  });

  it('stay few where messages never repeat, and still count the other lines exactly', async () => {
    const word = (n) => [...String(n)].map((digit) => 'abcdefghij'[digit]).join('');
    const storm = times(6000, (n) => line('I', 1, 'storm.go', `saw ${word(n)}`));
    const found = await patternsOf(await investigate(storm + times(7, tick)));
    expect(found.patterns.slice(0, 2)).toMatchObject([
      { shape: '(further messages from storm.go:42)', count: 1000, isMixed: true },
      { shape: 'synced … in …', count: 7 },
    ]);
    expect(total(found)).toBe(6007);
  });

  it('can be kept or hidden by a filter', async () => {
    const investigation = await investigate(LOG);
    const shapes = (await patternsOf(investigation)).patterns.map(({ shape }) => shape);
    const kept = async (criterion) => (await filterRecords(investigation, { criteria: [criterion], context: 0 })).ranks;
    expect(await kept({ by: 'pattern', value: shapes[2] })).toEqual([28, 29]);
    expect(await kept({ by: 'not-pattern', values: [shapes[0], shapes[1]] })).toEqual([24, 28, 29]);
  });
});
