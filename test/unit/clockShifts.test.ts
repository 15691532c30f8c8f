import { expect, it } from 'vitest';
import { investigateTexts, jsonReport, markdownReport, textReport } from '../../server/src';
import { line, NOW, run, times } from './support';

const HOUR = 3_600_000;

/** Logs `a.log`, `b.log` and so on, each some hours ahead. `a.log` is shifted by `shift` hours. */
function logsAhead(hours: number[], shift = 0) {
  const texts = hours.map((ahead, n) => ({
    name: `${'abcde'[n]}.log`,
    text: times(3, (at) => line('I', at, 'a.go', 'tick'), 10, ahead * 3600),
  }));
  return investigateTexts(texts, { shifts: [{ file: 'a.log', shift: shift * HOUR }], now: NOW });
}

const clockNotes = async (hours: number[], shift = 0) =>
  (await logsAhead(hours, shift)).notes.filter(({ code }) => code !== 'year-assumed');

it.each([0, 1, 3])('suggests one shift when log %i is the odd one out', async (odd) => {
  expect(await clockNotes([0, 1, 2, 3].map((n) => (n === odd ? 2 : 0)))).toMatchObject([
    {
      code: 'clock-offset',
      source: odd,
      shift: -2 * HOUR,
      message: expect.stringContaining('2 h ahead of 3 other logs'),
    },
  ]);
});

it('names each log of a minority that is off, and the odd one out that no shift lines up', async () => {
  expect(await clockNotes([-3, -3, 0, 0, 0])).toMatchObject([0, 1].map((source) => ({ source, shift: 3 * HOUR })));
  expect(await clockNotes([0.5, 0, 0])).toMatchObject([{ code: 'logs-do-not-overlap', source: 0 }]);
});

it('gives the whole shift for a log that is shifted already', async () => {
  expect(await clockNotes([2, 0, 0], -1)).toMatchObject([
    { shift: -HOUR, message: expect.stringContaining('from -1h to -2h') },
  ]);
});

it('says in every report which log is shifted, and by how much', async () => {
  const shifted = await logsAhead([2, 0], -2);
  expect(markdownReport(shifted, false)).toContain('Clocks are shifted: `a.log by -2h`');
  expect(markdownReport(shifted, false)).not.toContain('own clock');
  expect(textReport(shifted)).toContain('Clocks are shifted: a.log by -2h.');
  expect(jsonReport(shifted)).toMatchObject({ files: [{ clock: { shiftMs: -2 * HOUR } }, {}] });
  expect(markdownReport(await logsAhead([0, 0]), false)).not.toContain('shifted');
});

it("reads the host's journal at the times that the log itself gives", async () => {
  const texts = [{ name: 'a.log', text: run('apiserver-paused') }];
  const shifted = await investigateTexts(texts, { shifts: [{ file: 'a.log', shift: -2 * HOUR }], now: NOW });
  expect(markdownReport(shifted, false)).toContain("journalctl -k --since '2026-12-25 17:06:48'");
});
