// Builds the .vsix and the npm tarball, and checks each as a stranger would get it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { listFiles, PackageManager } from '@vscode/vsce';

const MAX_VSIX_BYTES = 2_000_000;
const EXTENSION_PAGE = 'media/extensionPage.md';
const root = fileURLToPath(new URL('..', import.meta.url));
const manifest = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'klog-package-'));

/** Through the npm that runs this script, as `npm` is a batch file on Windows. */
function npm(cwd, ...args) {
  assert(process.env.npm_execpath, 'Run this as "npm run test:packages".');
  return execFileSync(process.execPath, [process.env.npm_execpath, ...args], {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

/** The files that a page links to. */
function linkedFrom(page) {
  const links = fs.readFileSync(path.join(root, page), 'utf8').matchAll(/\]\((?!https:|#)([^)#]+)/g);
  return [...links].map(([, target]) => path.posix.join(path.posix.dirname(page), target));
}

async function checkVsix() {
  npm(root, 'run', 'package');
  const { size } = fs.statSync(path.join(root, `${manifest.name}-${manifest.version}.vsix`));
  assert(size < MAX_VSIX_BYTES, `The .vsix has ${size} bytes.`);
  const files = await listFiles({ cwd: root, packageManager: PackageManager.None, readmePath: EXTENSION_PAGE });
  assert.deepEqual(linkedFrom(EXTENSION_PAGE), [], "The editor cannot follow a relative link on an extension's page.");
  const named = JSON.stringify([manifest.main, manifest.icon, manifest.bin, manifest.contributes]).match(
    /(?:dist|media|syntaxes)\/[\w./-]+/g,
  );
  const needed = [
    ...named,
    'dist/THIRD-PARTY-NOTICES.txt',
    'dist/webview/timeline.js',
    'samples/kube-apiserver.log',
    'LICENSE',
    'docs/usage.md',
    ...files.filter((file) => file.endsWith('.md')).flatMap(linkedFrom),
  ];
  assert.deepEqual(
    needed.filter((file) => !files.includes(file)),
    [],
    'The .vsix lacks files.',
  );
  assert.deepEqual(
    files.filter((file) => /\.(?:ts|map|mjs)$|^(?:test|node_modules)\//.test(file)),
    [],
    'The .vsix has files that it does not need.',
  );
  console.log(`The .vsix has ${files.length} files and ${size} bytes.`);
}

function checkTarball() {
  npm(root, 'pack', '--silent', '--pack-destination', folder);
  fs.writeFileSync(path.join(folder, 'package.json'), '{}');
  fs.copyFileSync(path.join(root, 'samples', 'kube-apiserver.log'), path.join(folder, 'api.log'));
  npm(folder, 'install', '--offline', '--no-audit', '--no-fund', `./${manifest.name}-${manifest.version}.tgz`);
  assert.match(npm(folder, 'exec', '--no', '--', 'klog-analyzer', 'check', 'api.log'), /^etcd stalled/);
  console.log('The tarball installs, and its klog-analyzer analyses the sample.');
}

try {
  await checkVsix();
  checkTarball();
} finally {
  fs.rmSync(folder, { recursive: true });
}
