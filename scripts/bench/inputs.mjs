// The benchmark's other inputs: a log behind a wrapper, a log cut into many files, and a storm of errors.
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { MONTHS } from './generate.mjs';

const KLOG_TIME = /^[IWEF](\d\d)(\d\d) (\d\d:\d\d:\d\d\.\d{6})/;

const isoOf = ([, month, day, clock]) => `2026-${month}-${day}T${clock}000Z`;
/** Each takes a line and the `KLOG_TIME` match of its record. */
export const WRAPPERS = {
  CRI: (line, time) => `${isoOf(time)} stderr F ${line}`,
  journal: (line, [, month, day, clock]) => `${MONTHS[month - 1]} ${day} ${clock.slice(0, 8)} n1 k3s[812]: ${line}`,
  Docker: (line, time) => JSON.stringify({ log: `${line}\n`, stream: 'stderr', time: isoOf(time) }),
};

export async function writeWrapped(file, log, wrap) {
  async function* wrapped() {
    let time = KLOG_TIME.exec('I0101 00:00:00.000000');
    for await (const line of readline.createInterface({ input: fs.createReadStream(log) })) {
      time = KLOG_TIME.exec(line) ?? time;
      yield `${wrap(line, time)}\n`;
    }
  }
  await pipeline(Readable.from(wrapped()), fs.createWriteStream(file));
}

/** Cuts a text into `count` files of whole records. */
export function writeSmallLogs(folder, text, count) {
  const records = text.split(/^(?=[IWEF]\d{4} )/m);
  const firstOf = (n) => Math.floor((n * records.length) / count);
  fs.mkdirSync(folder);
  for (let n = 0; n < count; n++) {
    fs.writeFileSync(path.join(folder, `${n}.log`), records.slice(firstOf(n), firstOf(n + 1)).join(''));
  }
}

/** Errors that the catalogue does not know, each about another object. */
export function writeErrorStorm(file, count) {
  const messages = [
    (id) => `binder.go:88] could not bind pod worker-${id}: its volume is not there yet`,
    (id) => `roller.go:301] rollout of shop-${id}/web-${id} stopped, as node pool-${id} gave no answer`,
    (id) => `books.go:57] "Failed to close the account" err="entry ${id} is locked" account="team-${id}/main"`,
  ];
  const lines = Array.from({ length: count }, (_, n) => {
    const id = (Math.imul(n + 1, 2654435761) >>> 0).toString(36).padStart(8, '0');
    return `E0312 ${new Date(n * 2).toISOString().slice(11, 23)}000       1 ${messages[n % messages.length](id)}\n`;
  });
  fs.writeFileSync(file, lines.join(''));
}
