import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it, onTestFinished, vi } from 'vitest';
import { DEFAULT_SETTINGS, Investigation } from '../../server/src';
import { folderOf, setAt } from './onDisk';
import { line, times } from './support';

const HEALTHY = times(3, (at) => line('I', at, 'worker.go', 'Synced'));
const OUTAGE = times(40, (at) => line('E', at, 'status.go', 'etcdserver: no leader'));
const BINARY = Buffer.alloc(600, '\x00\x01\x02\xfe\x00', 'latin1');

/** The verdict on a folder that holds a healthy log and these files. */
async function verdictWith(files: Record<string, string | Buffer>) {
  const { logs, skipped } = await setAt(folderOf({ 'healthy.log': HEALTHY, ...files })).scan();
  return new Investigation(logs, DEFAULT_SETTINGS, [], skipped).verdict;
}

/** File modes do not stop root, so the refusal is simulated. */
function deny(call: 'openSync' | 'readdirSync', name: string) {
  const real = fs[call];
  vi.spyOn(fs, call).mockImplementation((file, ...rest) => {
    if (path.basename(String(file)) !== name) return real(file, ...rest);
    throw Object.assign(new Error('EACCES: permission denied'), { code: 'EACCES' });
  });
  onTestFinished(() => void vi.restoreAllMocks());
}

const warningOf = (name: string) => ({
  headline: `Not read in full: ${name}, which may hide a fault.`,
  short: '1 file not read in full',
  sign: 'question',
});

it.each([
  ['api.log.gz', 'is cut before any text', gzipSync(OUTAGE).subarray(0, 12)],
  ['api.gz', 'is cut after some records', gzipSync(HEALTHY + OUTAGE, { level: 0 }).subarray(0, HEALTHY.length + 15)],
  ['api.gz', 'is cut in its first header', gzipSync(OUTAGE, { level: 0 }).subarray(0, 20)],
  ['api.log', 'is binary', BINARY],
  ['api.log.1', 'is in no known format', 'something went wrong\n'],
  ['api.json', 'is an export of an unknown shape', JSON.stringify({ lines: { 1: 'x'.repeat(500) + HEALTHY } })],
  ['kubelet.ERROR', 'is binary', BINARY],
  ['etcd/0.log', 'is binary', BINARY],
])('gives no all-clear when %s %s', async (name, _, content) => {
  const verdict = await verdictWith({ [name]: content });
  expect(verdict).toMatchObject(warningOf(name));
  expect(verdict.text).toMatch(/fault\. Nothing found in the \d records that could be read/);
});

it.each([
  ['openSync', 'node1', 'node1'],
  ['readdirSync', 'node1', 'node1/api.log'],
] as const)('names what %s is refused, whatever it is called', async (call, name, file) => {
  deny(call, name);
  expect(await verdictWith({ [file]: OUTAGE })).toMatchObject(warningOf(name));
});

it('loses nothing with empty files and documents', async () => {
  const verdict = await verdictWith({
    'empty.log': '',
    'empty.log.gz': gzipSync(''),
    README: 'Logs of the outage.\n',
    'audit.log.yaml': 'rules: []\n',
    'pods.yaml.gz': gzipSync('items: []\n'),
    'screen.png': BINARY,
  });
  expect(verdict).toMatchObject({ sign: 'pass', text: expect.stringMatching(/^Nothing found in 3 records/) });
});

it('keeps the list short, and tells files of one name apart', async () => {
  const files = Object.fromEntries([...'abcdefg'].map((node) => [`${node}/api.log`, BINARY]));
  expect(await verdictWith(files)).toMatchObject({
    headline: 'Not read in full: a/api.log, b/api.log and 5 more, which may hide a fault.',
    short: '7 files not read in full',
  });
});

it('leads with a fault that was found, and names the file after it', async () => {
  const { text, sign, headline } = await verdictWith({ 'api.log': OUTAGE, 'etcd.log': BINARY });
  expect([sign, headline]).toEqual(['error', expect.stringContaining('leader')]);
  expect(text).toMatch(/ Not read in full: etcd\.log\.$/);
});
