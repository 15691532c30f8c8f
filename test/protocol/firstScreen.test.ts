import { describe, expect, it } from 'vitest';
import { line, times } from '../unit/support';
import { startClient } from './client';
import { flattened, SAMPLE, webhookFailure } from './logs';

const LEAD_LINE = 178;
const QUIET = times(30, (n) => line('I', n, 'a.go', 'still here'));
const SOLVER = times(6, (n) => line('E', n, 'solver.cpp', `Iteration ${n}00 diverged: no space left on device`));

async function rowAt(log, at) {
  const lenses = await log.ask('codeLens');
  return lenses.filter(({ range }) => range.start.line === at).map(({ command }) => command);
}
const titlesAt = async (log, at) => (await rowAt(log, at)).map(({ title }) => title.replace('\u00a0', ' '));

describe('the verdict in the log', () => {
  it('stands at the top and above the lead, with links to the lead', async () => {
    const log = (await startClient()).open(SAMPLE);
    expect(await titlesAt(log, 0)).toEqual([
      '$(warning) etcd stalled for 3.0 s: 7 requests from 7 clients waited',
      'Evidence',
      'Explain',
      'Timeline',
      expect.stringMatching(/^At 08:54:32\. Also /),
    ]);
    expect(await titlesAt(log, LEAD_LINE)).toEqual(await titlesAt(log, 0));
    const [, evidence] = await rowAt(log, 0);
    expect((await log.custom('place', evidence.arguments[0])).range.start.line).toBe(LEAD_LINE);
  });

  it('stands once if the lead is on the first line, and behind its links if it is long', async () => {
    const log = (await startClient()).open(webhookFailure('a.example.com'));
    expect(await titlesAt(log, 0)).toEqual(['Evidence', 'Explain', 'Timeline', expect.stringMatching('a.example.com')]);
  });

  it('says so if nothing was found, but not of a text that is no log', async () => {
    const client = await startClient();
    expect(await titlesAt(client.open(QUIET), 0)).toEqual([expect.stringMatching(/^\$\(pass\) Nothing found in 30/)]);
    const notes = client.open('milk\neggs\n', 'untitled:notes');
    expect(await titlesAt(notes, 0)).toEqual([]);
    expect(await notes.custom('summary')).toMatchObject({ sign: 'info', short: 'Nothing to analyse' });
    expect(await notes.custom('timelineSummary')).toMatchObject({
      sign: 'info',
      verdict: expect.stringMatching(/^There is nothing to analyse/),
    });
    expect(await notes.custom('report', { redacts: false })).toContain('There is nothing to analyse');
  });

  it('can be turned off', async () => {
    expect(await titlesAt((await startClient({ settings: { showVerdict: false } })).open(SAMPLE), 0)).toEqual([]);
  });
});

describe('the place to start reading', () => {
  it.each([
    ['a log with trouble', SAMPLE, ['untitled', LEAD_LINE]],
    ['a flattened one', flattened(SAMPLE), ['klog-view', LEAD_LINE]],
    ['a flattened one without trouble', flattened(QUIET), ['klog-view', 0]],
    ['a quiet log', QUIET, null],
  ])('%s', async (_, text, wanted) => {
    const place = await (await startClient()).open(text).custom('start');
    expect(place && [place.uri.split(':')[0], place.range.start.line]).toEqual(wanted);
  });
});

describe("a C++ program's log", () => {
  it('gets colours, and a diagnosis only on request', async () => {
    const log = (await startClient()).open(SOLVER);
    expect([await log.diagnostics(), await log.ask('codeLens'), await log.custom('start')]).toEqual([[], [], null]);
    expect((await log.tokens()).map(({ type }) => type)).toContain('klogError');
    expect((await log.custom('list', { order: 'worst' }))[0].type).toBe('incident');
  });

  it.each([
    ['a Go file', line('I', 9, 'main.go', 'hello')],
    ['a pod', line('E', 9, 'agent.cc', 'cannot attach to pod shop/web-0')],
  ])('is diagnosed once it names %s', async (_, sign) => {
    expect(await (await startClient()).open(SOLVER + sign).diagnostics()).not.toEqual([]);
  });
});
