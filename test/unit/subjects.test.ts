import { describe, expect, it } from 'vitest';
import { jsonReport } from '../../server/src';
import { investigate, line, run, SAMPLE } from './support';

const incidentsIn = async (texts) => JSON.parse(JSON.stringify(jsonReport(await investigate(texts)))).incidents;
const REFUSED =
  'Failed calling webhook, failing closed gate.shop.test: failed calling webhook "gate.shop.test": ' +
  'Post "https://gate.shop.svc:443/check": dial tcp 10.96.0.9:443: connect: connection refused';
const failure = (seconds) => line('W', seconds, 'dispatcher.go', REFUSED);
const chatter = (seconds) => line('I', seconds, 'a.go', 'still here');

describe("an incident's subject", () => {
  it.each(['webhook-failed', 'webhook-slow', 'webhook-denied'])('is the webhook for %s', async (kind) => {
    const denial = line('W', 0, 'dispatcher.go', 'rejected by webhook "gate.shop.test": no');
    const all = (await Promise.all([SAMPLE, run('webhooks-1.29'), denial].map(incidentsIn))).flat();
    const incidents = all.filter((incident) => incident.kind === kind);
    expect(incidents).not.toEqual([]);
    for (const { subject, webhook } of incidents) expect(subject).toEqual({ type: 'webhook', name: webhook });
  });

  it('is etcd for a stall', async () => {
    const [stall] = await incidentsIn(SAMPLE);
    expect(stall).toMatchObject({ kind: 'etcd-slow', subject: { type: 'process', name: 'etcd' }, ongoing: false });
  });

  it('is the program that wrote it if the message names nothing, and is left out if that is unknown too', async () => {
    const error = line('E', 1, 'a.go', 'the widget is sulking');
    const [[named], [unnamed]] = await Promise.all([`[pod/shop-1/cart] ${error}`, error].map(incidentsIn));
    expect([named.subject, 'subject' in unnamed]).toEqual([{ type: 'pod', name: 'shop-1' }, false]);
  });
});

describe('an incident is ongoing', () => {
  it.each([
    ['if its log ends with it', [failure(0) + failure(5)], [true]],
    ['if its log ends within a burst gap', [failure(0) + chatter(7)], [true]],
    ['not if its log goes on without it', [failure(0) + chatter(9)], [false]],
    ['in its last burst only', [failure(0) + failure(60)], [false, true]],
    ['however long a log that never showed it goes on', [failure(0), chatter(0) + chatter(600)], [true]],
  ])('%s', async (_, texts, ongoing) => {
    const incidents = (await incidentsIn(texts)).sort((a, b) => a.start.localeCompare(b.start));
    expect(incidents.map((incident) => incident.ongoing)).toEqual(ongoing);
  });
});
