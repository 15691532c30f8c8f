import { describe, expect, it } from 'vitest';
import { startClient } from './client';
import { flattened, FORMS, SAMPLE, webhookFailure } from './logs';

const trace = (id, second, url, key, agent) =>
  [
    `I1225 09:00:${second}.000000       1 trace.go:236] Trace[${id}]: "Update" audit-id:audit-${id},client:10.0.0.${id},url:${url},user-agent:${agent}/v1 (linux/amd64),verb:PUT (25-Dec-2026 09:00:${second - 3}.000) (total time: 3000ms):`,
    `Trace[${id}]: ["GuaranteedUpdate etcd3" audit-id:audit-${id},key:${key},type:*core.Node 2995ms (09:00:${second - 3}.002)`,
    `Trace[${id}]:  ---"Txn call completed" 2990ms (09:00:${second - 1}.995)]`,
    `Trace[${id}]: [3s] [3s] END\n`,
  ].join('\n');
const note = (text) => `I1225 09:10:00.000000       1 notes.go:7] ${text}\n`;

const LOG = [
  trace(1, 20, '/api/v1/nodes/n1/status', '/minions/n1', 'kubelet'), // 0
  trace(2, 21, '/api/v1/nodes/n10', '/minions/n10', 'kubelet-helper'), // 4
  trace(3, 22, '/api/v1/namespaces/shop/services/n1', '/services/specs/shop/n1', 'kubelet'), // 8
  note('compacted key="/registry/minions/n1"'), // 12
  note('saw 4 things'),
  note('saw 5 things'),
  'I1225 09:29:59.000000       1 alloc.go:330] "allocated clusterIPs" service="shop/hook" clusterIPs={"IPv4":"10.0.0.9"}\n', // 15
  webhookFailure('a.example.com'),
  webhookFailure('aa.example.com'),
].join('');

const lines = (places) => places.map(({ range }) => range.start.line);
const open = async (text, options) => (await startClient(options)).open(text);
const at = (log, method, needle) =>
  log.ask(method, { position: log.positionOf(needle), context: { includeDeclaration: true } });

describe.each(['plain', 'crlf', 'cri', 'docker'])('in a %s log', (form) => {
  it('finds exactly the references of what is under the cursor', async () => {
    const log = await open(FORMS[form](LOG));
    const expected = {
      '/api/v1/nodes/n1/status': [0, 12],
      '/registry/minions/n1': [0, 12],
      '/services/specs': [8],
      'audit-2': [4],
      'kubelet/v1': [0, 8],
      '10.0.0.3': [8],
      'a.example.com': [16],
      'Trace[2]': [4, 5, 6, 7],
      'Txn call': [0, 4, 8],
      'saw 5': [13, 14],
    };
    const found = {};
    for (const needle in expected) found[needle] = lines(await at(log, 'references', needle));
    expect(found).toEqual(expected);
  });

  it('leads from a step to its header, and from a webhook failure to its Service', async () => {
    const log = await open(FORMS[form](LOG));
    expect(lines(await at(log, 'definition', 'Trace[3]: [3s]'))).toEqual([8]);
    expect(lines(await at(log, 'definition', 'Failed calling'))).toEqual([15]);
    expect(await at(log, 'definition', 'saw 4')).toEqual([]);
  });
});

it.each([
  ['/api/v1/namespaces/a/endpoints/b', '/registry/services/endpoints/a/b', [0, 1]],
  ['/api/v1/namespaces/a/services/b', '/registry/services/endpoints/a/b', [0]],
  ['/apis/apps/v1/namespaces/a/deployments/b/scale?timeout=5s', '/deployments/a/b', [0, 1]],
  ['/apis/x.example.com/v1/namespaces/a/widgets/b', '/registry/x.example.com/widgets/a/b', [0, 1]],
  ['/apis/y.example.com/v1/namespaces/a/widgets/b', '/registry/x.example.com/widgets/a/b', [0]],
  ['/api/v1/nodes', '/minions', [0, 1]],
])('tells whether %s is stored at %s', async (url, key, expected) => {
  const log = await open(note(`got "https://10.0.0.1:6443${url}"`) + note(`read key="${key}"`));
  expect(lines(await at(log, 'references', url))).toEqual(expected);
});

it('leads from a header to the record that carries its incident', async () => {
  const log = await open(LOG);
  const stall = (await log.diagnostics()).find(({ code }) => code.startsWith('etcd'));
  for (const id of [1, 2, 3]) expect((await at(log, 'definition', `Trace[${id}]`))[0].range).toEqual(stall.range);
});

it('highlights only the source location of plain records', async () => {
  const log = await open(LOG);
  const highlights = await at(log, 'documentHighlight', 'saw 4');
  expect(highlights.map(({ range }) => log.model.getText(range))).toEqual(['notes.go:7', 'notes.go:7']);
});

it('keeps the nearest of too many references, and says so', async () => {
  const log = await open(Array.from({ length: 3000 }, (_, n) => note(`saw ${n} things`)).join(''));
  const found = lines(await at(log, 'references', 'saw 2000 '));
  expect(found).toEqual(Array.from({ length: 500 }, (_, n) => 1750 + n));
  expect((await log.client.next('klog/remark')).text).toContain('nearest 500 records');
});

it('steps along one relation and wraps around', async () => {
  const log = await open(LOG);
  const first = await log.custom('stepRelated', { at: log.positionOf('kubelet/v1'), direction: 1 });
  expect([first.place.range.start.line, first.status]).toEqual([8, '2 of 2 from kubelet']);
  const next = await log.custom('stepRelated', { at: first.place.range.start, direction: 1, relation: first.relation });
  expect([next.place.range.start.line, next.status]).toEqual([0, '1 of 2 from kubelet']);
});

it('lists the relations of a record with their counts', async () => {
  const log = await open(LOG);
  const relations = await log.custom('relations', { at: { line: 0, character: 0 } });
  expect(relations.map(({ count, phrase }) => `${count} ${phrase}`)).toEqual([
    '3 in this stall',
    '1 with audit id audit-1',
    '2 about nodes n1',
    '2 from kubelet',
    '1 from 10.0.0.1',
    '3 with this message',
  ]);
});

it('jumps from a flattened file into the restored view only in the extension', async () => {
  const inExtension = await open(flattened(LOG));
  const [restored] = await at(inExtension, 'definition', 'Trace[3]: [3s]');
  expect([restored.uri.split(':')[0], restored.range.start.line]).toEqual(['klog-view', 8]);
  expect(await inExtension.custom('place', { source: 0, record: 2 })).toEqual(restored);
  await expect(inExtension.custom('place', { source: 0, record: 99 })).rejects.toThrow('no longer in it');
  expect(await inExtension.ask('inlayHint', { range: inExtension.everything })).toEqual([]);

  const elsewhere = await open(flattened(LOG), { extension: false });
  const [place] = await at(elsewhere, 'definition', 'Trace[3]: [3s]');
  expect([place.uri, place.range.start]).toEqual([elsewhere.uri, elsewhere.positionOf('I1225 09:00:22')]);
});

it('puts a hint before the message of each trace header', async () => {
  const log = await open(LOG);
  const hints = await log.ask('inlayHint', { range: log.everything });
  expect(hints.map(({ position, label }) => [position, label])).toEqual(
    [1, 2, 3].map((id) => [log.positionOf(`Trace[${id}]`), '3.0 s, 99% etcd']),
  );
});

it('gives each incident a lens, with Explain where the editor can show it', async () => {
  for (const extension of [true, false]) {
    const log = await open(SAMPLE, { extension, settings: { showVerdict: false } });
    const count = (await log.diagnostics()).filter(({ range }) => range.start.line > 0).length;
    const titles = (await log.ask('codeLens')).map(({ command }) => command.title);
    expect(titles.filter((title) => title !== 'Explain' && title !== 'Timeline')).toHaveLength(count);
    expect(titles.filter((title) => title === 'Explain')).toHaveLength(extension ? count : 0);
  }
});

it('nests traces in their incident in the outline', async () => {
  const capabilities = { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } };
  const [stall] = await (await open(LOG, { capabilities })).ask('documentSymbol');
  expect(stall.name).toContain('etcd stalled');
  expect(lines(stall.children)).toEqual([0, 4, 8]);
});

it('outlines a flattened log in its restored view in VS Code, and in the file elsewhere', async () => {
  const log = await open(flattened(LOG));
  const { view } = await log.openRestored();
  const elsewhere = await open(flattened(LOG), { extension: false });
  expect(await log.ask('documentSymbol')).toEqual([]);
  for (const outlined of [view, elsewhere]) {
    expect((await outlined.ask('documentSymbol'))[0].name).toContain('etcd stalled');
  }
});
