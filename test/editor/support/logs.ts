// The logs that the editor tests open.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const SAMPLE = fs.readFileSync(path.join(process.env.KLOG_TEST_ROOT, 'samples', 'kube-apiserver.log'), 'utf8');
/** The sample after a trip through something that collapses white space. */
export const FLATTENED = SAMPLE.replace(/\s+/g, ' ').trim();
/** The sample up to its first slow request. */
export const GOOD_RUN = SAMPLE.slice(0, SAMPLE.lastIndexOf('\n', SAMPLE.indexOf('Trace[')) + 1);
export const ACCESS_LOG = '127.0.0.1 - - [25/Dec/2026:08:54:05 +0000] "GET / HTTP/1.1" 200 12\n'.repeat(20);

export function exported(name) {
  return fs.readFileSync(path.join(process.env.KLOG_TEST_ROOT, 'test', 'fixtures', 'exports', name), 'utf8');
}

/** A log of a recorded run in `fixtures/runs`. */
export function recorded(name, file = 'kube-apiserver') {
  return fs.readFileSync(
    path.join(process.env.KLOG_TEST_ROOT, 'test', 'fixtures', 'runs', name, `${file}.log`),
    'utf8',
  );
}

/** The line of a webhook that refused a call at `clock`, such as "1225 08:55:00". */
export function webhookFailure(name, clock) {
  return `W${clock}.000000       1 dispatcher.go:210] Failed calling webhook, failing open ${name}: failed calling webhook "${name}": failed to call webhook: Post "https://hook.shop.svc:443/check?timeout=10s": dial tcp 10.0.0.9:443: connect: connection refused\n`;
}

/** The zero-based number of the first line that holds `part`. */
export function lineOf(text, part) {
  const line = text.split('\n').findIndex((candidate) => candidate.includes(part));
  if (line < 0) throw new Error(`No line holds "${part}".`);
  return line;
}

/** A temporary folder that holds the given files. */
export function folderWith(files) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'klog-logs-'));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  process.once('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}
