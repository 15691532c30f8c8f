// Bundles the CLI (which is also the language server), the extension and the webviews into dist/.
// Usage: node scripts/build.mjs [--dev] [--watch]
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import * as esbuild from 'esbuild';
import { nodeBundle } from './nodeBundle.mjs';
import { thirdPartyNotices } from './notices.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const { values: flags } = parseArgs({ options: { dev: { type: 'boolean' }, watch: { type: 'boolean' } } });
const development = Boolean(flags.dev || flags.watch);

const bundles = [
  { ...nodeBundle, entryPoints: { cli: 'server/src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } },
  { ...nodeBundle, entryPoints: { extension: 'client/src/extension.ts' }, external: ['vscode'] },
  ...webviewNames().map((name) => ({
    platform: 'browser',
    format: 'iife',
    target: 'chrome122', // The Chromium of the oldest supported VS Code.
    entryPoints: { [`webview/${name}`]: `client/webview/${name}/main.ts` },
    loader: { '.ttf': 'file' },
    assetNames: 'webview/[name]',
  })),
];

function webviewNames() {
  const folder = path.join(root, 'client', 'webview');
  return fs.readdirSync(folder).filter((name) => fs.existsSync(path.join(folder, name, 'main.ts')));
}

/** Renames into place, so that an editor or a test that starts during a build never reads half a file. */
function writeOutput(file) {
  const isBin = file.path === path.join(root, 'dist', 'cli.js');
  const temporary = `${file.path}.${process.pid}.tmp`;
  fs.mkdirSync(path.dirname(file.path), { recursive: true });
  fs.writeFileSync(temporary, file.contents, { mode: isBin ? 0o755 : 0o644 });
  fs.renameSync(temporary, file.path);
}

function optionsFor(bundle) {
  return {
    absWorkingDir: root,
    outdir: 'dist',
    bundle: true,
    minify: !development,
    sourcemap: development,
    logLevel: 'warning',
    write: false,
    metafile: true,
    plugins: [{ name: 'write', setup: (build) => build.onEnd((result) => result.outputFiles?.forEach(writeOutput)) }],
    ...bundle,
  };
}

if (flags.watch) {
  for (const bundle of bundles) {
    const context = await esbuild.context({ ...optionsFor(bundle), logLevel: 'info' });
    await context.watch();
  }
} else {
  const results = await Promise.allSettled(bundles.map((bundle) => esbuild.build(optionsFor(bundle))));
  for (const { reason } of results.filter((result) => result.status === 'rejected')) {
    if (!reason.errors) console.error(reason); // esbuild prints its own errors.
    process.exitCode = 1;
  }
  const inputs = results.flatMap(({ value }) => Object.keys(value?.metafile.inputs ?? {}));
  writeOutput({ path: path.join(root, 'dist', 'THIRD-PARTY-NOTICES.txt'), contents: thirdPartyNotices(root, inputs) });
}
