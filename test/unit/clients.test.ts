import { describe, expect, it } from 'vitest';
import { clientsIn, parsePeriod } from '../../server/src';
import { investigate, line, trace } from './support';

const PODS = '/api/v1/namespaces/shop/pods';

function httplog(at, id, { ms = 2, status = 200, verb = 'GET', uri = `${PODS}/web`, agent = 'app' } = {}) {
  const pairs = `verb="${verb}" URI="${uri}" latency="${ms}ms" userAgent="${agent}/v1" audit-ID="${id}" srcIP="10.0.0.1:1"`;
  return line('I', at, 'httplog.go', `"HTTP" ${pairs} resp=${status}`);
}

function audit(at, auditID, { ms = 2, stage = 'ResponseComplete', verb = 'get' } = {}) {
  const stamp = (seconds) => new Date(Date.UTC(2026, 2, 12, 9) + seconds * 1000).toISOString();
  const event = {
    kind: 'Event',
    auditID,
    stage,
    requestURI: `${PODS}/web`,
    verb,
    user: { username: 'u' },
    userAgent: 'app/v1',
    responseStatus: stage === 'RequestReceived' ? undefined : { code: 200 },
    requestReceivedTimestamp: stamp(at - ms / 1000),
    stageTimestamp: stamp(at),
  };
  return `${JSON.stringify(event)}\n`;
}

const slow = (at, id) => trace(at, 900, `"Get" audit-id:${id},url:${PODS}/web,user-agent:app/v1,verb:GET`);
const countOf = async (logs) => (await clientsIn(await investigate(logs))).from;

describe('clients', () => {
  it('have their requests, answers, times and resources, the busiest first', async () => {
    const log =
      httplog(1, 'a', { agent: 'probe', uri: '/readyz?verbose' }) +
      httplog(2, 'b', { ms: 4, status: 500 }) +
      httplog(3, 'c', { ms: 10, status: 429 }) +
      httplog(4, 'd', { ms: 1, status: 403, uri: '/api/v1/nodes' }) +
      httplog(5, 'e', { ms: 6, status: 404 }) +
      httplog(400, 'f', { ms: 399_000, verb: 'WATCH', uri: `${PODS}?watch=true` });
    const [app, probe] = (await clientsIn(await investigate(log))).clients;
    expect(app).toMatchObject({
      name: 'app',
      requests: 5,
      failed: 1,
      throttled: 1,
      denied: 1,
      slowestMs: 10,
      ref: { record: 2 },
    });
    expect(app.medianMs).toBe(5);
    expect([...app.topResources(2), ...probe.topResources(2)]).toEqual([
      { resource: 'pods', requests: 4 },
      { resource: 'nodes', requests: 1 },
      { resource: '/readyz', requests: 1 },
    ]);
  });

  it('count a request once, whichever records it left', async () => {
    const apiserver =
      httplog(1, 'quick') + slow(3, 'slow') + httplog(3, 'slow', { ms: 900 }) + slow(5, 'traced') + slow(7, 'audited');
    const events =
      audit(1, 'quick', { stage: 'RequestReceived' }) +
      audit(1, 'quick') +
      audit(3, 'slow', { ms: 900 }) +
      audit(7, 'audited', { ms: 900 }) +
      audit(8, 'alone');
    expect(await countOf([apiserver, events])).toEqual({ httplog: 2, audit: 2, trace: 1 });
  });

  it('count a watch once, whether it has ended or not', async () => {
    const watch = (id, stages) => stages.map((stage, n) => audit(n, id, { stage, verb: 'watch' })).join('');
    const open = ['RequestReceived', 'ResponseStarted'];
    const { clients } = await clientsIn(
      await investigate(watch('a', open) + watch('b', [...open, 'ResponseComplete'])),
    );
    expect(clients).toMatchObject([{ requests: 2, slowestMs: undefined }]);
  });

  it('count a request once if its last event is read first', async () => {
    expect(await countOf([audit(9, 'a'), audit(1, 'a', { stage: 'RequestReceived' })])).toMatchObject({ audit: 1 });
  });

  it('match an old line without an audit id by its URL and time', async () => {
    const old = (at) => line('I', at, 'httplog.go', `GET ${PODS}/web: (2ms) 200 [app/v1 10.0.0.1:1]`);
    expect(await countOf([old(1) + old(9), audit(1, 'a') + audit(1, 'b') + audit(20, 'c')])).toEqual({
      httplog: 2,
      audit: 2,
      trace: 0,
    });
  });

  it('count two lines with one audit id as two requests', async () => {
    expect(await countOf(httplog(1, 'chosen') + httplog(2, 'chosen'))).toMatchObject({ httplog: 2 });
  });

  it('claim no status for a trace', async () => {
    expect((await clientsIn(await investigate(slow(3, 'a')))).clients).toMatchObject([
      { requests: 1, answered: 0, slowestMs: 900 },
    ]);
  });

  it('cover the requests that were under way in a period', async () => {
    const investigation = await investigate(
      httplog(1, 'a') + httplog(5, 'b') + httplog(9, 'c', { ms: 4000 }) + httplog(9, 'd'),
    );
    const period = parsePeriod({ since: '09:00:04', until: '09:00:06' }, investigation);
    expect((await clientsIn(investigation, { period })).clients).toMatchObject([{ requests: 2, slowestMs: 4000 }]);
  });
});
