import { expect, it } from 'vitest';
import { jsonReport, type Investigation } from '../../server/src';
import { failOpen, investigate, line, run, START, times, trace } from './support';

const at = (seconds: number) => Date.UTC(2026, 2, 12, 9) + seconds * 1000;
const between = (found: Investigation, from: number, to: number) => found.within({ start: at(from), end: at(to) });
const ticks = (from: number, count: number) => times(count, (time) => line('I', time, 'a.go', 'tick'), 10, from);
const REFUSED = 'dial tcp 10.96.4.4:443: connect: connection refused';
const LOG =
  START + failOpen(100, REFUSED, 'a.test') + ticks(200, 10) + failOpen(1000, REFUSED, 'b.test') + ticks(1100, 10);

it('keeps the incidents of the period, ranks them from 1, and leaves the original alone', async () => {
  const whole = await investigate(LOG);
  const { incidents, verdict } = between(whole, 900, Infinity);
  expect(incidents).toMatchObject([{ rank: 1, webhook: 'b.test' }]);
  expect(verdict.lead).toBe(incidents[0]);
  expect(verdict.severity).toBe('warning');
  expect(verdict.text).toContain(
    'This covers 12 records from 2026-03-12 09:15:00 on. 1 warning or error incident lies outside the period.',
  );
  expect(whole.incidents.map(({ rank }) => rank)).toEqual([1, 2]);
  expect(between(whole, -Infinity, 100).incidents).toMatchObject([{ webhook: 'a.test' }]);
});

it('names a quiet period, and counts what lies outside it', async () => {
  const { verdict } = between(await investigate(LOG), 200, 240);
  expect(verdict).toMatchObject({ severity: undefined, sign: 'pass' });
  expect(verdict.text).toMatch(/^Nothing found in 5 records from 2026-03-12 09:03:20 to 09:04:00: /);
  expect(verdict.text).toContain('2 warning or error incidents lie outside the period.');
});

it.each([
  [500, 600],
  [5000, Infinity],
  [240, 200],
])('gives no all-clear from %d to %d s, where there is no record', async (from, to) => {
  const { verdict } = between(await investigate(LOG), from, to);
  expect(verdict).toMatchObject({ sign: 'question', short: 'No records in the period' });
  expect(verdict.text).not.toContain('Nothing found');
});

it('gives no all-clear between two records of one incident', async () => {
  const found = await investigate(START + failOpen(100, REFUSED) + ticks(102, 1) + failOpen(104, REFUSED));
  const { incidents, verdict } = between(found, 101, 103);
  expect(incidents).toEqual([]);
  expect(verdict.sign).toBe('info');
  expect(verdict.text).toContain('1 with records both before and after it');
});

it('counts a slow request for any part of its duration', async () => {
  const found = await investigate(START + trace(110, 8000, '"Get" url:/api/v1/pods'));
  expect(between(found, 104, 105).incidents).toHaveLength(1);
  expect(between(found, 90, 101).incidents).toEqual([]);
});

it('counts only the unjudged errors of the period', async () => {
  const found = await investigate(START + times(2, (time) => line('E', time, 'x.go', 'odd'), 2, 100) + ticks(200, 90));
  expect(found.verdict.short).toBe('2 errors not judged');
  expect(between(found, 101, 300).verdict.short).toBe('1 error not judged');
  expect(between(found, 200, 300).verdict.sign).toBe('pass');
});

it('counts only what the settings hide in the period', async () => {
  const found = await investigate(LOG, { severity: { 'webhook-failed': 'off' } });
  expect(between(found, 0, 300).verdict.text).toContain('Your settings hide 1 incident.');
  expect(between(found, 200, 300).verdict.text).not.toContain('Your settings');
});

it('keeps incidents without times', async () => {
  const found = await investigate([LOG, 'panic: runtime error: invalid memory address\n\ngoroutine 1 [running]:\n']);
  const { incidents, verdict } = between(found, 200, 240);
  expect(incidents).toMatchObject([{ kind: 'panic', start: NaN }]);
  expect(verdict.text).toContain('without a time cannot be placed');
});

it('names a cause that lies outside the period, and keeps the severity of its effect', async () => {
  const crash = line('F', 100, 'server.go', 'cannot open the store');
  const found = await investigate(START + ticks(10, 9) + crash + line('I', 130, 'server.go', 'Version: v1.29.4'));
  const { incidents, verdict } = between(found, 120, Infinity);
  expect(incidents).toMatchObject([
    { kind: 'restart', causedBy: undefined, findings: [{ code: 'cause-outside-period' }] },
  ]);
  expect(verdict.severity).toBe('error');
  expect(verdict.text).toMatch(/Likely caused by an incident outside the period: .*cannot open the store/);
});

it('links causes only within the result, wherever the period starts', async () => {
  const whole = await investigate(['kube-apiserver', 'kube-scheduler'].map((file) => run('long-stall', file)));
  const all = whole.within({ start: -Infinity, end: Infinity });
  expect(jsonReport(all)).toEqual({ ...jsonReport(whole), verdict: all.verdict.text });
  for (const { end } of whole.incidents) {
    const { incidents, verdict } = whole.within({ start: end + 1, end: Infinity });
    expect(incidents.filter(({ causedBy }) => causedBy && !incidents.includes(causedBy))).toEqual([]);
    expect(verdict.severity === 'error').toBe(incidents.some(({ severity }) => severity === 'error'));
  }
});
