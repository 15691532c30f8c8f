import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startClient } from './client';
import { flattened, FORMS, SAMPLE, webhookFailure } from './logs';

/** Flattening loses the padding of headers for good. */
const unpadded = (text) => text.replace(/(\.\d{6}) +/g, '$1 ');
const traceLines = (text) =>
  unpadded(text)
    .split('\n')
    .filter((line) => line.includes('Trace['));

describe('the restored view', () => {
  it.each(['cri', 'docker'])('of a %s log is the log as it was written', async (form) => {
    const { view } = await (await startClient()).open(FORMS[form](SAMPLE)).openRestored();
    expect(view.text).toBe(SAMPLE);
  });

  it('of a flattened log has its lines, nesting and features back', async () => {
    const client = await startClient();
    const log = client.open(flattened(SAMPLE), 'untitled:api%20server.log');
    const { view, place } = await log.openRestored(log.positionOf('About to Encode'));
    expect(decodeURIComponent(new URL(view.uri).pathname)).toBe('/api server (restored).log');
    expect(traceLines(view.text)).toEqual(traceLines(SAMPLE));
    expect(place.range.start).toEqual(view.positionOf('About to Encode'));

    const plain = client.open(view.text, 'untitled:plain');
    expect(await view.tokens()).toEqual(await plain.tokens());
    expect(await view.ask('foldingRange')).toEqual(await plain.ask('foldingRange'));
    const withoutLink = (hover) => hover.replace(/\(command:.*\)/, '');
    expect(withoutLink(await view.hover('Request completed'))).toBe(withoutLink(await log.hover('Request completed')));
    const marks = await view.custom('marks', { range: view.everything });
    expect(marks.length).toBeGreaterThan(10);
    expect(marks).toEqual(await plain.custom('marks', { range: plain.everything }));
    expect(await view.ask('documentSymbol')).toHaveLength((await plain.ask('documentSymbol')).length);
    expect(await view.hover('Request completed')).toContain('Explain this error');
  });

  it("holds a flattened log's problems for as long as it is open", async () => {
    const client = await startClient();
    const log = client.open(flattened(SAMPLE));
    const messagesOf = async (document) => (await document.diagnostics()).map(({ message }) => message);
    const problems = await messagesOf(log);
    expect(problems[0]).toMatch(/^etcd stalled/);
    const { view } = await log.openRestored();
    expect([await messagesOf(view), await messagesOf(log)]).toEqual([problems, []]);
    view.close();
    expect(await messagesOf(log)).toEqual(problems);
  });

  it('adds no problems to those of a wrapped log, and takes them over when its file closes', async () => {
    const client = await startClient();
    const log = client.open(FORMS.cri(SAMPLE));
    const { view } = await log.openRestored();
    await client.next('klog/analysed', ({ uri }) => uri === view.uri);
    expect(client.inbox.filter(({ params }) => params.uri === view.uri)).toEqual([]);
    log.close();
    expect((await view.diagnostics())[0].code).toBe('etcd-slow');
  });

  it('leads back to the same record of a wrapped file, and to the start of a flattened one', async () => {
    const lineIn = async (form) => {
      const log = (await startClient()).open(FORMS[form](SAMPLE));
      const { view } = await log.openRestored();
      const { uri, range } = await view.custom('file', { at: view.positionOf('Trace[873771818]') });
      expect(uri).toBe(log.uri);
      return range.start.line;
    };
    expect([await lineIn('cri'), await lineIn('flattened')]).toEqual([178, 0]);
  });

  it('has the revision of its log, which only an edit changes', async () => {
    const client = await startClient();
    const log = client.open(flattened(SAMPLE));
    const analysed = (document) => client.next('klog/analysed', ({ uri }) => uri === document.uri);
    const { revision } = await analysed(log);
    const { view } = await log.openRestored();
    expect((await analysed(view)).revision).toBe(revision);
    log.append(` ${flattened(webhookFailure('late.example.com'))}`);
    expect((await analysed(view)).revision).not.toBe(revision);
  });

  it("follows its parent's edits, and outlives it", async () => {
    const client = await startClient();
    const log = client.open(flattened(SAMPLE));
    const { view } = await log.openRestored();
    log.append(` ${flattened(webhookFailure('late.example.com'))}`);
    expect(await client.next('klog/viewChanged')).toEqual({ uri: view.uri });
    log.close();
    expect(await view.custom('viewText')).toBe(`${view.text}${flattened(webhookFailure('late.example.com'))}\n`);
  });

  it('is rendered from disk by a new server, which says so if the file has gone', async () => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'klog-test-'));
    onTestFinished(() => fs.rmSync(folder, { recursive: true }));
    const file = path.join(folder, 'é #1.log');
    fs.writeFileSync(file, flattened(SAMPLE));
    const { view } = await (await startClient()).open(flattened(SAMPLE), pathToFileURL(file).href).openRestored();
    const afterReload = async () => (await startClient()).rpc.sendRequest('klog/viewText', { uri: view.uri });
    expect(await afterReload()).toBe(view.text);
    fs.rmSync(file);
    await expect(afterReload()).rejects.toThrow('no such file');
  });

  it.each([
    ['flattened', true, 1],
    ['cri', true, 1],
    ['plain', true, 0],
    ['flattened', false, 0],
  ])('is offered for a %s log (to the extension: %s) %i times', async (form, extension, count) => {
    const log = (await startClient({ extension })).open(FORMS[form](SAMPLE));
    const at = log.positionOf('About to Encode');
    const actions = await log.ask('codeAction', { range: { start: at, end: at }, context: { diagnostics: [] } });
    const offers = (items) =>
      items.flatMap(({ command }) => (command.command === 'klogAnalyzer.openRestoredView' ? [command.arguments] : []));
    expect(offers(await log.ask('codeLens'))).toEqual(Array(count).fill([log.uri]));
    expect(offers(actions)).toEqual(Array(count).fill([log.uri, at]));
  });
});
