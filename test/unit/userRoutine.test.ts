import { describe, expect, it } from 'vitest';
import { routineOfferFor } from '../../server/src';
import { diagnosed, failOpen, investigate, line, run, times } from './support';

const REFUSED = 'dial tcp 10.0.0.9:443: connect: connection refused';
const offerAt = async (text, record) => routineOfferFor(await investigate(text), { source: 0, record });

describe('treating a record as routine', () => {
  const log =
    failOpen(0, REFUSED, 'a.example.com') +
    failOpen(20, REFUSED, 'b.example.com') +
    failOpen(40, 'no endpoints available for service "hook"', 'a.example.com');

  it.each([
    ['warning', 0],
    ['repeat as an error', 1],
  ])("takes a failed call's %s for the whole event, and for no other webhook or cause", async (_, record) => {
    const { entries } = await offerAt(log, record);
    expect(entries).toEqual([{ kind: 'webhook-failed', cause: 'connection-refused', subject: 'a.example.com' }]);
    const { incidents, verdict } = await investigate(log, { routineMessages: entries });
    expect(incidents.map(({ webhook, cause }) => `${webhook} ${cause}`).sort()).toEqual([
      'a.example.com no-endpoints',
      'b.example.com connection-refused',
    ]);
    expect(verdict.text).toContain('Your settings hide 2 messages and 1 incident.');
  });

  it('can be widened to every subject', async () => {
    const { subject } = await offerAt(log, 0);
    expect(await diagnosed(log, { routineMessages: subject.widened })).toEqual([expect.stringMatching('no-endpoints')]);
  });

  it.each([
    ['failing-pods', 'kubelet'],
    ['webhooks-1.29', 'kube-apiserver'],
  ])('leaves nothing of an incident in %s, and all of the others', async (name, file) => {
    const text = run(name, file);
    const before = await investigate(text);
    const faults = before.incidents.filter(({ event, severity }) => event && severity !== 'info');
    expect(faults.length).toBeGreaterThan(3);
    for (const fault of faults) {
      const after = await investigate(text, { routineMessages: routineOfferFor(before, fault.best).entries });
      const titlesOf = (incidents) => incidents.map(({ title }) => title).sort();
      expect(titlesOf(after.incidents)).toEqual(titlesOf(before.incidents.filter((other) => other !== fault)));
      expect(after.routineReason(fault.best)).toBe('user');
    }
  });

  it.each(['E', 'W'])('keeps an unknown %s message to the object that it names', async (level) => {
    const text = times(2, (n) => line(level, n, 'mine.go', `"Widget is sulking" pod="shop/${['till', 'cart'][n]}"`));
    const { entries } = await offerAt(text, 0);
    expect(entries).toEqual([{ message: 'Widget is sulking', subject: 'shop/till' }]);
    const after = await investigate(text, { routineMessages: entries });
    expect([0, 1].map((record) => after.routineReason({ source: 0, record }))).toEqual(['user', undefined]);
  });

  it("covers a workload's pods, but not a node whose name starts like another's", async () => {
    const text = ['pod="shop/till-2"', 'node="worker-2"']
      .map((field, n) => line('E', n, 'mine.go', `"Widget is sulking" ${field}`))
      .join('');
    const routineMessages = ['shop/till', 'worker'].map((subject) => ({ message: 'Widget is sulking', subject }));
    const after = await investigate(text, { routineMessages });
    expect([0, 1].map((record) => after.routineReason({ source: 0, record }))).toEqual(['user', undefined]);
  });

  it('takes every line of an event that has no subject', async () => {
    const text =
      line('E', 0, 'writers.go', 'apiserver was unable to write a JSON response: http: Handler timeout') +
      line('E', 0.001, 'writers.go', 'apiserver was unable to write a fallback JSON response: http: Handler timeout');
    expect(await diagnosed(text)).toHaveLength(1);
    expect(await diagnosed(text, { routineMessages: (await offerAt(text, 0)).entries })).toEqual([]);
  });

  it('keeps the meaning of a stored text: that line, for every subject', async () => {
    const stored =
      'failed calling webhook "…": failed to call webhook: Post "…": dial tcp …: connect: connection refused';
    expect(await diagnosed(log, { routineMessages: [stored] })).toEqual([expect.stringMatching('no-endpoints')]);
  });
});
