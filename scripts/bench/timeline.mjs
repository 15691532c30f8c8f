// Times the built timeline page in Chromium, against the built server. The log is larger than VS Code would hand to
// an extension, so a small bridge stands in for the extension host.
// Usage: node scripts/bench/timeline.mjs [traces]
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { findChromium, ROOT } from '../../test/editor/support/programs.mjs';
import { generateLog } from './generate.mjs';

const URI = 'untitled:bench.log';
const FRAMES = 180;
const TARGETS = { paint: 1000, frame: 16 };
const THEME = `:root { --vscode-foreground: #ccc; --vscode-descriptionForeground: #999; --vscode-font-family: sans-serif }`;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'klog-bench-'));
const server = spawn(process.execPath, [path.join(ROOT, 'dist', 'cli.js'), 'lsp'], {
  stdio: ['pipe', 'pipe', 'inherit'],
});
const reader = new StreamMessageReader(server.stdout);
// Its timer for a reply that the server's end cut short would keep this process alive.
reader.partialMessageTimeout = 0;
const rpc = createMessageConnection(reader, new StreamMessageWriter(server.stdin));
// Without the limit of the screen's refresh rate, the time between frames is what a frame costs.
const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ['--disable-frame-rate-limit', '--disable-gpu-vsync', '--disable-background-networking'],
});
try {
  const file = path.join(folder, 'bench.log');
  const { bytes, traces } = generateLog(file, { traces: Number(process.argv[2] ?? 100_000) }, { sameNames: true });
  console.log(
    `${traces} traces, ${Math.round(bytes / 1e6)} MB; ${os.availableParallelism()} cores, load ${os.loadavg()[0]}`,
  );
  const page = await bridgedPage();
  const opened = performance.now();
  await analyse(fs.readFileSync(file, 'utf8'));
  const analysed = performance.now();
  console.log(`Transfer and analysis: ${Math.round(analysed - opened)} ms`);
  await page.addScriptTag({ path: path.join(ROOT, 'dist', 'webview', 'timeline.js') });
  await page.waitForFunction(() => performance.getEntriesByName('painted').length > 0);
  report('First paint after the analysis', performance.now() - analysed, TARGETS.paint);

  const chart = page.getByRole('application');
  report('Median frame, panning the worst incident', await chart.evaluate(medianFrame, FRAMES), TARGETS.frame);
  for (const key of '0ww') await chart.press(key);
  await page.waitForTimeout(3000);
  report('Median frame, panning half of the log', await chart.evaluate(medianFrame, FRAMES), TARGETS.frame);
} finally {
  await browser.close();
  rpc.dispose();
  server.kill();
  fs.rmSync(folder, { recursive: true, force: true });
}

async function analyse(text) {
  const analysed = new Promise((resolve, reject) => {
    rpc.onNotification('klog/analysed', resolve);
    rpc.onClose(() => reject(new Error('The server stopped before it had analysed the log.')));
  });
  rpc.listen();
  await rpc.sendRequest('initialize', {
    processId: process.pid,
    rootUri: null,
    capabilities: {},
    initializationOptions: { extension: true },
  });
  await rpc.sendNotification('initialized', {});
  await rpc.sendNotification('textDocument/didOpen', {
    textDocument: { uri: URI, languageId: 'k8s-klog', version: 1, text },
  });
  await analysed;
}

async function bridgedPage() {
  const page = await browser.newPage({ viewport: { width: 1400, height: 700 } });
  // As text, because Playwright's own serialiser is far slower than an editor's.
  await page.exposeFunction('askHost', async ({ type, id, method, params }) =>
    JSON.stringify(
      type === 'ready'
        ? { type: 'open', sessionUri: URI }
        : { type: 'reply', id, result: await rpc.sendRequest(method, params) },
    ),
  );
  await page.evaluate(() => {
    globalThis.acquireVsCodeApi = () => ({
      getState: () => undefined,
      setState: () => undefined,
      postMessage: async (message) => globalThis.postMessage(JSON.parse(await globalThis.askHost(message)), '*'),
    });
  });
  await page.addStyleTag({ content: THEME });
  await page.addStyleTag({ path: path.join(ROOT, 'dist', 'webview', 'timeline.css') });
  return page;
}

/** Runs in the page: pans to and fro with the wheel, a step each frame. */
async function medianFrame(canvas, frames) {
  const times = [];
  for (let frame = 0, last = performance.now(); frame < frames; frame++) {
    const deltaX = Math.floor(frame / 45) % 2 ? -10 : 10;
    canvas.dispatchEvent(new globalThis.WheelEvent('wheel', { deltaX, clientX: 600, clientY: 300, cancelable: true }));
    await new Promise(globalThis.requestAnimationFrame);
    // Reading a pixel makes the frame's drawing finish.
    canvas.getContext('2d').getImageData(0, 0, 1, 1);
    times.push(performance.now() - last);
    last = performance.now();
  }
  return times.sort((a, b) => a - b)[frames >> 1];
}

function report(what, ms, target) {
  console.log(`${what}: ${ms.toFixed(1)} ms (target ${target} ms${ms > target ? ', missed' : ''})`);
  if (ms > target) process.exitCode = 1;
}
