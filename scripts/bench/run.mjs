// Measures speed and memory, as ratios from one run: `npm run bench [-- --log FILE] [--huge] [--runs N]`.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { catalogueRows } from './catalogue.mjs';
import { checkRows } from './check.mjs';
import { editorRows } from './editor.mjs';
import { generateLog } from './generate.mjs';
import { WRAPPERS, writeErrorStorm, writeSmallLogs, writeWrapped } from './inputs.mjs';

const { values } = parseArgs({
  options: {
    // Logs to use in place of the generated ones. The first two should have about 200 MB.
    log: { type: 'string' },
    'repetitive-log': { type: 'string' },
    'storm-log': { type: 'string' },
    // Also a log ten times the size: made, or this one.
    huge: { type: 'boolean' },
    'huge-log': { type: 'string' },
    // A file with another query for lnav to find the stalls by.
    'lnav-query': { type: 'string' },
    runs: { type: 'string', default: '5' },
  },
});
const runs = Number(values.runs);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'klog-bench-'));

/** The path of a temporary file, once `write` has made it. */
async function made(name, write) {
  const file = path.join(folder, name);
  await write(file);
  return file;
}

const generated = (name, bytes, options) => made(name, (file) => generateLog(file, { bytes }, options));

/** The whole records of a file's first 20 MB. */
function startOf(file) {
  const bytes = Buffer.alloc(20e6);
  const descriptor = fs.openSync(file, 'r');
  const text = bytes.toString('utf8', 0, fs.readSync(descriptor, bytes));
  fs.closeSync(descriptor);
  return text.slice(0, text.lastIndexOf('\nI') + 1);
}

try {
  const log = values.log ?? (await generated('busy.log', 200e6));
  const logs = {
    busy: log,
    wrapped: {},
    storm: values['storm-log'] ?? (await made('storm.log', (file) => writeErrorStorm(file, 1e6))),
    folder: await made('small', (small) => writeSmallLogs(small, startOf(log), 2000)),
    repetitive: values['repetitive-log'] ?? (await generated('repetitive.log', 200e6, { sameNames: true })),
    huge: values['huge-log'] ?? (values.huge ? await generated('huge.log', 2e9) : undefined),
  };
  for (const [name, wrap] of Object.entries(WRAPPERS)) {
    logs.wrapped[name] = await made(`${name}.log`, (file) => writeWrapped(file, log, wrap));
  }
  const query = values['lnav-query'] && fs.readFileSync(values['lnav-query'], 'utf8').trim();
  console.log(
    `${os.cpus()[0].model}, ${os.availableParallelism()} cores, load ${os.loadavg()[0].toFixed(1)}, Node ${process.version}; medians of ${runs}`,
  );
  console.table(
    Object.fromEntries(
      [
        ...checkRows(logs, { runs, query }),
        ...(await catalogueRows(log, runs, folder)),
        ...(await editorRows(startOf(log), runs)),
      ].map(([work, measured, target = '']) => [work, { measured, target }]),
    ),
  );
} finally {
  fs.rmSync(folder, { recursive: true });
}
