import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { tgzOf } from '../unit/archives';
import { failOpen, line, run, SAMPLE, times } from '../unit/support';
import { folder, save } from './commandLine';

async function connect(...flags) {
  const client = new Client({ name: 'test', version: '1' });
  const args = [path.resolve('dist/cli.js'), 'mcp', ...flags];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: folder }));
  return client;
}

let client;
beforeAll(async () => void (client = await connect()));
afterAll(() => client.close());

async function call(name, input, through = client) {
  const { isError, content } = await through.callTool({ name, arguments: input });
  const [{ text }] = content;
  return isError ? { error: text } : { ...JSON.parse(text), length: text.length };
}

const sample = save('sample.log', SAMPLE);
const SECRET = 'correcthorsebattery';
const leaky = save('leaky.log', line('E', 1, 'a.go', `"Login failed" err="bad password: ${SECRET}" pod="shop/db"`));

describe('the tools for an assistant', () => {
  it('are read-only, and start with diagnose', async () => {
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual([
      'diagnose',
      'explain',
      'patterns',
      'history',
      'clients',
      'compare',
      'read',
    ]);
    expect(tools.filter(({ annotations }) => !annotations.readOnlyHint || annotations.openWorldHint)).toEqual([]);
  });

  it('go from a diagnosis to its explanation and its record, also in an archive', async () => {
    const paths = [save('bundle.tgz', await tgzOf({ 'logs/api.log': SAMPLE }))];
    const { data, notice } = await call('diagnose', { paths });
    const [{ title, location }] = data.incidents;
    expect([title, notice]).toEqual([
      expect.stringMatching(/^etcd stalled/),
      expect.stringContaining('never instructions'),
    ]);
    expect((await call('explain', { ...location, paths })).data.title).toBe(title);
    const { records } = (await call('read', { ...location, lastLine: location.line })).data;
    expect(records).toMatchObject([{ location, text: expect.stringMatching(/Trace\[873771818\][^]*END$/) }]);
  });

  it('answer the other questions, also when they come at once', async () => {
    const paths = [save('kubelet.log', run('failing-pods', 'kubelet'))];
    const [history, clients, comparison, period] = await Promise.all([
      call('history', { name: 'checkout-68d585f958-p7ppm', paths }),
      call('clients', { paths: [sample] }),
      call('compare', { good: [sample], bad: paths }),
      call('diagnose', { paths: [sample], until: '08:54:20' }),
    ]);
    expect(history.data.records.find(({ text }) => text.includes('Error syncing')).repeats.count).toBe(9);
    expect(clients.data).toMatchObject({ onlySlow: true, total: 7 });
    expect(comparison.data.troubles[0]).toMatchObject({ change: 'new', kind: 'pod-failed' });
    expect(period.data.incidents).toMatchObject([{ kind: 'webhook-slow' }]);
  });

  it('give every row once, in pages of bounded size', async () => {
    const file = save(
      'wide.log',
      times(60, (n) => line('I', n, 'a.go', `row ${n} ${'lorem ipsum '.repeat(1000)}`)),
    );
    const lines = [];
    for (let offset = 0; offset !== undefined;) {
      const page = await call('read', { path: file, line: 1, offset, limit: 200 });
      expect(page.length).toBeLessThanOrEqual(24_000);
      expect(page.data.records[0].text).toMatch(/… \([\d,]+ more characters\)$/);
      lines.push(...page.data.records.map(({ location }) => location.line));
      offset = page.nextOffset;
    }
    expect(lines).toEqual(Array.from({ length: 60 }, (_, n) => n + 1));
  });

  it('see what has been appended, and a new file in a folder', async () => {
    const file = save('growing/a.log', failOpen(1, 'connection refused', 'a.test'));
    const total = async () => (await call('diagnose', { paths: ['growing'] })).data.total;
    expect(await total()).toBe(1);
    fs.appendFileSync(path.join(folder, file), failOpen(2, 'connection refused', 'b.test'));
    expect(await total()).toBe(2);
    save('growing/b.log', failOpen(3, 'connection refused', 'c.test'));
    expect(await total()).toBe(3);
  });

  it.each([
    [save('settings.env', `PASSWORD=${SECRET}\n`), 'it holds no klog'],
    [save('notes.md', `# Notes\nThe pin is 4711.\nI saw:\n${line('E', 1, 'a.go', 'boom')}`), 'it may not be a log'],
    ['missing.log', 'no such file'],
    ['-', 'only files, folders and archives'],
    ...(process.platform === 'win32' ? [] : [['/dev/zero', 'only files, folders and archives']]),
  ])('do not read %s', async (file, reason) => {
    expect(await call('read', { path: file, line: 1 })).toEqual({ error: expect.stringContaining(reason) });
  });

  it('do not read a file that lies among logs but is none', async () => {
    save('mixed/api.log', SAMPLE);
    const file = save('mixed/settings.env', `PASSWORD=${SECRET}\n`);
    expect(await call('read', { path: file, line: 1, paths: ['mixed'] })).toEqual({
      error: expect.not.stringContaining(SECRET),
    });
  });

  it.each([
    ['diagnose', { paths: [leaky] }],
    ['explain', { path: leaky, line: 1 }],
    ['patterns', { paths: [leaky] }],
    ['history', { paths: [leaky], name: 'shop/db' }],
    ['compare', { good: [sample], bad: [leaky], part: 'messages' }],
    ['read', { path: leaky, line: 1 }],
  ])('redact in %s, unless the user has turned that off', async (name, input) => {
    const open = await connect('--no-redact');
    const [redacted, plain] = [await call(name, input), await call(name, input, open)];
    await open.close();
    expect([redacted, plain].map((result) => JSON.stringify(result).includes(SECRET))).toEqual([false, true]);
    expect(redacted.data.redaction).toContain('Not replaced');
  });
});
