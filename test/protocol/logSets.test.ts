import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { tgzOf } from '../unit/archives';
import { startClient } from './client';
import { flattened } from './logs';

const RUNS = fileURLToPath(new URL('../fixtures/runs', import.meta.url));
const API = 'kube-apiserver.log';
const read = (run, name) => fs.readFileSync(path.join(RUNS, run, name), 'utf8');
const nameOf = (uri) => decodeURIComponent(new URL(uri).pathname.split('/').at(-1));
const line = (clock, text) => `I1225 ${clock}.000000       1 main.go:1] ${text}\n`;

/** A copy of a recorded run, with `files` written over it. */
async function setOf(run, files = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'klog set-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  if (run) fs.cpSync(path.join(RUNS, run), folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  const client = await startClient();
  const sessionUri = pathToFileURL(folder).href;
  const ask = (method, params) => client.rpc.sendRequest(`klog/${method}`, { uri: sessionUri, ...params });
  const uriOf = (name) => pathToFileURL(path.join(folder, name)).href;
  return {
    client,
    sessionUri,
    ask,
    uriOf,
    list: (parent) => ask('list', { order: 'worst', parent }),
    open: (name) => client.open(fs.readFileSync(path.join(folder, name), 'utf8'), uriOf(name)),
    merged: async () => ask('viewText', await ask('window', { to: 'worst' })),
  };
}

describe('a set of logs', () => {
  it('has one verdict, names its components, and groups what was skipped', async () => {
    const { ask, list } = await setOf('slow-disk', { 'a.yaml': 'a: 1\n', 'empty.log': '' });
    const { analysis, files } = await ask('pin');
    expect(analysis).toMatchObject({
      isSet: true,
      isPinned: true,
      name: expect.stringMatching(/^klog set-.* \(2 logs\)$/),
      verdict: expect.stringMatching(/disk/),
    });
    expect(files.map(nameOf)).toEqual(['etcd.log', API]);
    expect((await list()).slice(-2).map(({ type }) => type)).toEqual(['logs', 'skipped']);
    expect((await list('logs')).map(({ description }) => description.split(' · ')[0])).toEqual([
      'etcd',
      'kube-apiserver',
    ]);
    expect((await list('skipped')).map(({ label }) => label)).toEqual([
      expect.stringMatching(/^a\.yaml: /),
      'empty.log: it is empty.',
    ]);
  });

  it('is a session without being pinned, and can be chosen file by file', async () => {
    const { ask, uriOf } = await setOf('long-stall');
    expect((await ask('timelineSummary')).name).toMatch(/3 logs/);
    const chosen = Buffer.from(JSON.stringify([API, 'kube-scheduler.log'].map(uriOf))).toString('base64url');
    expect((await ask('pin', { uri: `klog-set:/run?${chosen}` })).analysis.name).toBe('run (2 logs)');
  });

  it('stays in time order when it is filtered', async () => {
    const { ask } = await setOf(undefined, {
      'a.log': line('09:00:01', 'hit') + line('09:00:03', 'hit'),
      'b.log': line('09:00:00', 'miss') + line('09:00:02', 'hit'),
    });
    const view = await ask('filter', { criteria: [{ by: 'text', value: 'hit' }], context: 0 });
    expect((await ask('viewText', view)).match(/^\S+/gm)).toEqual(['a.log:1:', 'b.log:2:', 'a.log:2:']);
  });

  it('takes its clock shifts to a new server', async () => {
    const { ask, sessionUri } = await setOf('slow-disk');
    const shifts = await ask('shiftClock', { source: 0, shift: '-2h' });
    const { rpc } = await startClient();
    await rpc.sendRequest('klog/pin', { uri: sessionUri, shifts });
    const { uri } = await rpc.sendRequest('klog/window', { uri: sessionUri, to: 'worst' });
    expect(await rpc.sendRequest('klog/viewText', { uri })).toMatch(/^\[etcd -2h\]/);
  });

  it('takes in an open log that was empty, once it has records', async () => {
    const { ask, client, list, open, sessionUri, uriOf } = await setOf('slow-disk', { 'a.log': '' });
    await ask('pin');
    const late = open('a.log');
    const text = line('09:00:00', 'here at last');
    late.append(text);
    await late.diagnostics();
    fs.appendFileSync(new URL(late.uri), text);
    await client.next('klog/analysed', (result) => result.uri === uriOf('a.log') && result.sessionUri === sessionUri);
    expect((await list('logs')).map(({ label }) => label)).toEqual(['etcd.log', API, 'a.log']);
    expect(await list('skipped')).toEqual([]);
  });

  it('says so if a folder has no logs', async () => {
    await expect((await setOf(undefined, { 'a.txt': 'hello\n' })).ask('pin')).rejects.toThrow(/no logs were found/);
  });

  it('lends an open file its diagnosis until it is unpinned', async () => {
    const { ask, open } = await setOf('long-stall');
    const scheduler = open('kube-scheduler.log');
    const messages = async () => (await scheduler.diagnostics()).map(({ message }) => message).join('\n');
    expect(await messages()).not.toMatch(/consequence/);
    await ask('pin');
    expect(await messages()).toMatch(/consequence of: etcd stalled/);
    await ask('unpin');
    while (/consequence/.test(await messages()));
  });

  it('crosses files with references, definitions, steps, related information and Explain', async () => {
    const { ask, open, sessionUri } = await setOf('slow-disk');
    await ask('pin');
    const etcd = open('etcd.log');
    const position = etcd.positionOf('slow fdatasync');
    const references = await etcd.ask('references', { position, context: { includeDeclaration: true } });
    expect(new Set(references.map(({ uri }) => nameOf(uri)))).toEqual(new Set(['etcd.log', API]));
    const [definition] = await etcd.ask('definition', { position });
    expect(nameOf(definition.uri)).toBe(API);
    expect((await etcd.custom('explain', { at: position })).record.link.uri).toBe(sessionUri);
    const api = open(API);
    const [stall] = await api.diagnostics();
    expect(stall.relatedInformation.map(({ location }) => location.uri)).toContain(etcd.uri);
    const visited = new Set();
    let stop = { place: definition };
    for (let n = 0; n < references.length; n++) {
      stop = await ask('stepRelated', {
        uri: stop.place.uri,
        at: stop.place.range.start,
        direction: 1,
        relation: stop.relation,
      });
      visited.add(`${stop.place.uri}:${stop.place.range.start.line}`);
    }
    expect(visited.size).toBe(references.length);
  });

  it("follows the editor's text of a file", async () => {
    const { ask, open, list } = await setOf('slow-disk');
    await ask('pin');
    const api = open(API);
    const lineOfWorst = async () => (await ask('place', (await list())[0].link)).range.start.line;
    const before = await lineOfWorst();
    api.edit(0, 0, '\n\n');
    expect(await lineOfWorst()).toBe(before + 2);
    api.close();
    expect(await lineOfWorst()).toBe(before);
  });

  it('lands in a view where the file cannot be shown', async () => {
    const text = read('slow-disk', API);
    const { ask } = await setOf(undefined, { 'a.log': text, 'b.log.gz': gzipSync(text), 'c.log': flattened(text) });
    const places = await Promise.all([0, 1, 2].map((source) => ask('place', { source, record: 1 })));
    expect(places.map(({ uri }) => nameOf(uri))).toEqual(['a.log', 'b (window 1).log', 'c (restored).log']);
  });

  it('can be an archive, whose entries open in windows that a new server can show', async () => {
    const text = read('slow-disk', API);
    const archive = await tgzOf({ 'run/a.log': text, 'run/b.log': flattened(text), 'run/c.yaml': 'a: 1\n' });
    const { ask, uriOf } = await setOf(undefined, { 'run.tgz': archive });
    const uri = uriOf('run.tgz');
    expect((await ask('pin', { uri })).analysis).toMatchObject({ isSet: true, name: 'run.tgz (2 logs)' });
    const places = await Promise.all([0, 1].map((source) => ask('place', { uri, source, record: 1 })));
    expect(places.map(({ uri }) => nameOf(uri))).toEqual(['a (window 1).log', 'b (window 1).log']);
    const restored = await ask('openView', { uri: places[1].uri, view: { kind: 'restored' } });
    expect(nameOf((await ask('file', { uri: restored.uri })).uri)).toBe('b (window 1).log');
    const { rpc } = await startClient();
    const shown = await rpc.sendRequest<string>('klog/viewText', { uri: places[0].uri });
    expect(shown.split('\n')[places[0].range.start.line]).toContain(text.split('\n')[1]);
  });

  it('merges by time, and keeps file order where times tie', async () => {
    const { merged } = await setOf(undefined, {
      'a.log': line('10:00:01', 'one') + line('10:00:03', 'three') + line('10:00:03', 'four'),
      'bb.log': line('10:00:02', 'two') + line('10:00:04', 'five'),
    });
    expect((await merged()).replace(/I1225.*\] /g, '')).toBe('[a]  one\n[bb] two\n[a]  three\n[a]  four\n[bb] five\n');
  });

  it("does not outline the starts of merged logs as one process's runs", async () => {
    const { ask, client, merged } = await setOf('long-stall');
    const view = client.open(await merged(), (await ask('window', { to: 'worst' })).uri);
    const names = (await view.ask('documentSymbol')).map(({ name }) => name).join('\n');
    expect(names).toMatch(/etcd stalled/);
    expect(names).not.toMatch(/^Run /m);
  });

  it('pages a large merged view without losing a record', async () => {
    const text = line('10:00:01', 'x'.repeat(1000)).repeat(3000);
    const { ask } = await setOf(undefined, { 'a.log': text, 'b.log': text });
    const counts = [];
    for (
      let place = await ask('window', { to: 'worst' });
      place;
      place = await ask('window', { uri: place.uri, to: 'next' })
    )
      counts.push((await ask('viewText', place)).split('\n').length - 1);
    expect(counts).toHaveLength(2);
    expect(counts[0] + counts[1]).toBe(6000);
  });

  it('warns of a clock that is hours off, and joins the logs once it is shifted', async () => {
    const ahead = read('slow-disk', API).replace(
      /^([IWE]\d{4} )(\d\d)/gm,
      (_, day, hour) => day + String(Number(hour) + 2).padStart(2, '0'),
    );
    const { ask, list, merged } = await setOf('slow-disk', { [API]: ahead });
    await ask('pin');
    const [warning] = await list();
    expect(warning).toMatchObject({ type: 'clock', clock: { name: API, shift: '-2h' } });
    await expect(ask('shiftClock', { source: 1, shift: 'soon' })).rejects.toThrow(/no shift/);
    await ask('shiftClock', warning.clock);
    const [stall] = await list();
    expect(stall).toMatchObject({ type: 'incident', label: expect.stringMatching(/etcd stalled/) });
    expect(stall.tooltip).toMatch(/disk/);
    expect(await merged()).toContain('[kube-apiserver -2h]');
  });

  it("adds a request's audit event to its hover", async () => {
    const { ask, open } = await setOf('audited');
    await ask('pin');
    expect(await open(API).hover(/Trace\[/)).toMatch(
      /Audit event:.* audit\.log, line \d+ · user `.+` · response 20\d\n\nLatency: total .*webhook/,
    );
  });
});
