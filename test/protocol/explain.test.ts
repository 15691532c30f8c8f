import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { shellWord } from '../../server/src';
import { line, run } from '../unit/support';
import { RICH_CLIENT, startClient } from './client';
import { flattened, SAMPLE, webhookFailure } from './logs';

async function actionsAt(log, needle) {
  const start = log.positionOf(needle);
  return log.ask('codeAction', { range: { start, end: start }, context: { diagnostics: [] } });
}

async function explained(text, needle) {
  const log = (await startClient()).open(text);
  const [action] = await actionsAt(log, needle);
  expect(action.title).toBe('Explain this error');
  return { log, ...(await log.custom('explain', action.command.arguments[0])) };
}

const commandsOf = ({ checks }) => checks.flatMap(({ command }) => command ?? []);

describe('Explain this error', () => {
  it('is not offered on an ordinary info record', async () => {
    expect(await actionsAt((await startClient()).open(SAMPLE), 'Adding GroupVersion')).toEqual([]);
  });

  it('is a plain command for an editor that takes no code action literals', async () => {
    const log = (await startClient({ capabilities: {} })).open(SAMPLE);
    expect(await actionsAt(log, 'Txn call succeeded')).toEqual([
      { title: 'Explain this error', command: 'klogAnalyzer.explain', arguments: [expect.anything()] },
    ]);
  });

  it.each([SAMPLE, flattened(SAMPLE)])(
    'tells a stall from any of its traces, with evidence that leads to them',
    async (text) => {
      const explanation = await explained(text, 'Txn call succeeded');
      expect(explanation).toMatchObject({
        title: 'etcd stalled for 3.0 s: 7 requests from 7 clients waited',
        weight: 'warning',
      });
      expect(explanation.timeSpent[0]).toMatchObject({ label: 'etcd', duration: '2.5 s', percent: '99%' });
      expect(explanation.evidence[0].items).toHaveLength(7);
      expect(explanation.limits.join()).toContain("etcd's own log");
      expect(commandsOf(explanation)).toContain(
        'etcdctl endpoint status --cluster -w table --cacert /etc/kubernetes/pki/etcd/ca.crt --cert /etc/kubernetes/pki/etcd/healthcheck-client.crt --key /etc/kubernetes/pki/etcd/healthcheck-client.key',
      );
    },
  );

  it("names a slow webhook's own configuration", async () => {
    expect(commandsOf(await explained(SAMPLE, 'Call validating webhook'))[0]).toBe(
      'kubectl get validatingwebhookconfiguration validate-policy -o yaml',
    );
  });

  it("fills in a failing webhook's Service", async () => {
    const explanation = await explained(SAMPLE + webhookFailure('a.example.com'), 'Failed calling');
    expect(commandsOf(explanation)[0]).toBe('kubectl -n shop get endpointslices -l kubernetes.io/service-name=hook');
    expect(explanation.errorChain.at(-1)).toBe('connect: connection refused');
    expect(explanation.matters).toContain('fails open');
  });

  it('sends a consequence to its cause', async () => {
    const explanation = await explained(run('long-stall'), 'Handler timeout');
    expect(explanation.causes).toEqual([expect.stringContaining('etcd stalled for 21.0 s')]);
    expect(commandsOf(explanation)[0]).toContain('component=etcd');
  });

  it('says why a routine warning is harmless', async () => {
    expect(await explained(SAMPLE, 'Skipping API')).toMatchObject({
      weight: 'routine',
      matters: expect.stringContaining('does not matter'),
      checks: [],
    });
  });

  it('says that a fatal message matters, even an unknown one', async () => {
    expect(await explained(line('F', 1, 'mine.go', 'out of wax'), 'out of wax')).toMatchObject({
      weight: 'error',
      matters: expect.stringMatching(/^It matters/),
    });
  });

  it('says so when it does not know a message, and shows what is known', async () => {
    const unknown = (second, id) =>
      line('E', second, 'mine.go', `"Sync failed" err="widget ${id}: polishing \\"a: b\\": out of wax"`).replace(
        'E0312 09:00',
        'E1225 08:54',
      );
    const explanation = await explained(SAMPLE + unknown(33, 1) + unknown(40, 2), 'Sync failed');
    expect(explanation).toMatchObject({
      weight: 'unknown',
      errorChain: ['Sync failed', 'widget 1', 'polishing "a: b"', 'out of wax'],
    });
    expect(explanation.story.join()).toContain('2 times, from 08:54:33.000 to 08:54:40.000');
    expect(explanation.evidence.map((group) => group.heading)).toEqual([
      'The same message',
      'Other incidents within 30 s',
    ]);
  });

  it('is linked from the hover', async () => {
    const log = (await startClient()).open(SAMPLE);
    expect(await log.hover('Txn call succeeded')).toMatch(
      /\[Explain this error\]\(command:klogAnalyzer\.explain\?[^\s()]+\)$/,
    );
  });

  it('gives other editors Markdown in which log text stays text', async () => {
    const client = await startClient({
      extension: false,
      capabilities: { ...RICH_CLIENT, window: { showDocument: { support: true } } },
    });
    const shown = [];
    client.rpc.onRequest('window/showDocument', ({ uri }) => ({
      success: shown.push(fs.readFileSync(new URL(uri), 'utf8')) > 0,
    }));
    const [{ command }] = await actionsAt(
      client.open(line('E', 0, 'a.go', '<img src=x> [go](command:evil) `tick`')),
      '<img',
    );
    await client.rpc.sendRequest('workspace/executeCommand', command);
    expect(shown[0]).toContain('# \\<img src=x\\> \\[go\\](command:evil) \\`tick\\`');
    expect(shown[0].replace(/`` .* ``/g, '')).not.toMatch(/(?<!\\)[<[]/);
  });

  it('is not offered to an editor that cannot show it', async () => {
    expect(await actionsAt((await startClient({ extension: false })).open(SAMPLE), 'Txn call succeeded')).toEqual([]);
  });

  it.each([
    ['system:serviceaccount:a:b', 'system:serviceaccount:a:b'],
    ['a b;$(c)', "'a b;$(c)'"],
    ["it's", undefined],
    ['--kubeconfig=x', undefined],
    ['a\nb', undefined],
  ])('puts %j in a command as %j', (value, word) => {
    expect(shellWord(value)).toBe(word);
  });
});

it('names the lines of the restored view for a flattened log', async () => {
  const client = await startClient();
  const places = async (log) => {
    const { record, evidence } = await log.custom('explain', { at: log.positionOf('Trace[1214961518]') });
    return [record, ...evidence.flatMap(({ items }) => items)].map(({ place }) => place);
  };
  const original = await places(client.open(SAMPLE));
  expect(original.length).toBeGreaterThan(5);
  expect(await places(client.open(flattened(SAMPLE), 'untitled:flat.log'))).toEqual(original);
});
