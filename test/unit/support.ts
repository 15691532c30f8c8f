import fs from 'node:fs';
import { formatClock, investigateTexts, ObservedLog, TextSource, type Investigation } from '../../server/src';

export const NOW = Date.UTC(2027, 0, 15);

export const SAMPLE = fs.readFileSync(new URL('../../samples/kube-apiserver.log', import.meta.url), 'utf8');

/** A log of a recorded run in `fixtures/runs`. */
export function run(name: string, file = 'kube-apiserver') {
  return fs.readFileSync(new URL(`../fixtures/runs/${name}/${file}.log`, import.meta.url), 'utf8');
}

/** A file in `fixtures/exports`. */
export function exported(name: string) {
  return fs.readFileSync(new URL(`../fixtures/exports/${name}`, import.meta.url), 'utf8');
}

export async function scan(text: string, chunkSize?: number) {
  const log = new ObservedLog(new TextSource('test.log', text, chunkSize), NOW);
  await log.scan();
  return log;
}

export function recordsOf(log: ObservedLog) {
  return Array.from({ length: log.count }, (_, n) => log.record(n));
}

export async function textsOf(text: string) {
  return recordsOf(await scan(text)).map((record) => record.text);
}

export function investigate(texts: string | string[], settings = {}) {
  const logs = [texts].flat().map((text) => ({ name: 'test.log', text }));
  return investigateTexts(logs, { settings, now: NOW });
}

/** One line per incident, in time order: `08:54:32 warning etcd-slow ×7`, then webhook, cause and policy. */
function digest({ incidents }: Investigation) {
  return incidents
    .toSorted((a, b) => a.start - b.start)
    .map(({ start, severity, kind, count, webhook, cause, failurePolicy }) =>
      [formatClock(start, false), severity, kind, `×${count}`, webhook, cause, failurePolicy].filter(Boolean).join(' '),
    );
}

export async function diagnosed(texts: string | string[], settings = {}) {
  return digest(await investigate(texts, settings));
}

export async function titles(texts: string | string[]) {
  return (await investigate(texts)).incidents.map(({ title }) => title);
}

const clock = (seconds: number) => new Date(Date.UTC(2026, 2, 12, 9) + seconds * 1000).toISOString().slice(11, 23);

/** A klog line on 12 March, `seconds` after 09:00. */
export function line(level: string, seconds: number, file: string, message: string) {
  return `${level}0312 ${clock(seconds)}000       1 ${file}:42] ${message}\n`;
}

/** The texts for `from`, `from + step` and so on, joined. */
export function times(count: number, text: (n: number) => string, step = 1, from = 0) {
  return Array.from({ length: count }, (_, n) => text(from + n * step)).join('');
}

/** A Trace block that is printed at `end`, with one step that takes all of its time. */
export function trace(end: number, ms: number, head: string, step?: string) {
  return (
    line('I', end, 'trace.go', `Trace[7]: ${head} (12-Mar-2026 ${clock(end - ms / 1000)}) (total time: ${ms}ms):`) +
    (step ? `Trace[7]: ---"${step}" ${ms}ms (${clock(end)})\n` : '') +
    `Trace[7]: [${ms}ms] [${ms}ms] END\n`
  );
}

export const callFailure = (error: string, webhook = 'h.example.com') =>
  `failed calling webhook "${webhook}": failed to call webhook: Post "https://hook.shop.svc:443/x?timeout=10s": ${error}`;

/** The warning about a call to a webhook that fails open. */
export const failOpenWarning = (at: number, error: string, webhook = 'h.example.com') =>
  line('W', at, 'dispatcher.go', `Failed calling webhook, failing open ${webhook}: ${callFailure(error, webhook)}`);

/** That warning, and its repeat as an error. */
export const failOpen = (at: number, error: string, webhook?: string) =>
  failOpenWarning(at, error, webhook) + line('E', at, 'dispatcher.go', callFailure(error, webhook));

/** An apiserver that starts, and serves two seconds later. */
export const START =
  line('I', 0, 'server.go', 'Version: v1.29.4') + line('I', 2, 'secure_serving.go', 'Serving securely on [::]:6443');
