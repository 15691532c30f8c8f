import { describe, expect, it } from 'vitest';
import {
  compare,
  comparisonJson,
  comparisonPage,
  comparisonText,
  investigateTexts,
  markdownReport,
} from '../../server/src';
import { line, NOW, START, times, trace } from './support';

const stall = (end: number, ms: number) =>
  trace(end, ms, '"Update" url:/api/v1/nodes/a,verb:PUT', 'Txn call completed');
const logsAt = (paths: string[], text = START) =>
  investigateTexts(
    paths.map((name) => ({ name, text })),
    { now: NOW },
  );

async function compared(goodText: string, badText: string) {
  const runs = { good: await logsAt(['good.log'], goodText), bad: await logsAt(['bad.log'], badText) };
  const comparison = await compare(runs.good, runs.bad);
  return {
    runs,
    comparison,
    page: comparisonPage(comparison, runs, { good: 'file:///good.log', bad: 'file:///bad.log' }),
  };
}

describe('the size of a problem in two runs', () => {
  it('makes a long stall worse than a short one at the same step, in every format', async () => {
    const { runs, comparison, page } = await compared(START + stall(40, 547), START + stall(44, 4200));
    const sizes = 'bad run: 1 request, waiting 4.2 s; good run: 1 request, waiting 547 ms';
    expect(page.verdict).toBe(`New or worse in the bad run: 1 etcd stall (${sizes}).`);
    const row = {
      change: 'worse',
      good: { text: expect.stringContaining('547 ms') },
      bad: { text: expect.stringContaining('4.2 s') },
    };
    expect(page.sections.slice(0, 2)).toMatchObject([{ rows: [row] }, { rows: [row] }]);
    expect(comparisonText(comparison, runs)).toMatch(/since start\n {2}worse .*\n.*4\.2 s.*547 ms/);
    const json = { change: 'worse', good: { count: 1, longestMs: 547 }, bad: { count: 1, longestMs: 4200 } };
    expect(comparisonJson(comparison, runs)).toMatchObject({ troubles: [json], sideBySide: [json] });
  });

  it('does not let several short stalls excuse a long one', async () => {
    const { comparison } = await compared(START + times(4, (at) => stall(at, 600), 20, 40), START + stall(44, 4200));
    expect(comparison.incidents).toMatchObject([{ change: 'worse' }]);
  });

  it.each([
    [4, 'common', 'bad run: 4 times in 3.0 s; good run: 3 times in 2.0 s'],
    [25, 'worse', 'bad run: 25 times in 24.0 s; good run: 3 times in 2.0 s'],
  ])('calls %i messages against 3 %s', async (count, change, sizes) => {
    const errors = (n: number) => times(n, (at) => line('E', at, 'sync.go', 'unable to sync caches for jobs'));
    const { comparison } = await compared(errors(3), errors(count));
    expect(comparison.incidents).toMatchObject([{ change }]);
    expect(comparison.verdict).toContain(sizes);
  });
});

describe('the names of runs', () => {
  const folder = (path: string): [string, string[]] => [`file://${path}`, [`${path}/a.log`, `${path}/b.log`]];
  const file = (path: string): [string, string[]] => [`file://${path}`, [path]];
  const chosen = (...names: string[]): [string, string[]] => [
    'klog-set:/run?x',
    names.map((name) => `/ci/run/${name}`),
  ];

  it.each([
    [folder('/ci/mon'), folder('/ci/tue'), 'mon (2 logs)', 'tue (2 logs)'],
    [folder('/ci/mon/logs'), folder('/ci/tue/logs'), 'mon/logs (2 logs)', 'tue/logs (2 logs)'],
    [file('/ci/mon/api.log'), file('/ci/tue/api.log'), 'mon/api.log', 'tue/api.log'],
    [chosen('a', 'b'), chosen('c', 'd'), 'run (a and b)', 'run (c and d)'],
  ])('tells %j from %j', async ([goodUri, goodPaths], [badUri, badPaths], good, bad) => {
    const runs = { good: await logsAt(goodPaths), bad: await logsAt(badPaths) };
    const page = comparisonPage(await compare(runs.good, runs.bad), runs, { good: goodUri, bad: badUri });
    expect(page.names).toEqual({ good, bad });
  });

  it('names the folder in the report', async () => {
    expect(markdownReport(await logsAt(folder('/ci/mon')[1]), false)).toContain(
      '`mon (2 logs)`, `a.log and b.log`: 4 records',
    );
  });
});
