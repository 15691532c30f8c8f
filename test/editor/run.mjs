// Runs the editor tests. Usage: node test/editor/run.mjs [--suite api|ui] [part of a test's name]
//   api/*.test.ts run inside the extension host, with a copy of test/fixtures as the open folder.
//   ui/*.test.ts drive the packaged extension from outside, through support/editor.mjs.
// Both find the repository in KLOG_TEST_ROOT.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import * as esbuild from 'esbuild';
import { createProfile } from './support/profile.mjs';
import { CODE_SERVER_HELP, findCodeServer, ROOT } from './support/programs.mjs';
import { runSuite } from './support/suite.mjs';

const HERE = path.join(ROOT, 'test', 'editor');
const SUITES = { api: runApiSuite, ui: runUiSuite };

function testFiles(suite) {
  const folder = path.join(HERE, suite);
  const names = fs.existsSync(folder) ? fs.readdirSync(folder).filter((name) => name.endsWith('.test.ts')) : [];
  if (names.length === 0) throw new Error(`There is no *.test.ts in ${folder}.`);
  return names.sort().map((name) => path.join(folder, name));
}

/** Compiles to CommonJS. Each result keeps its source's `__dirname` and `import.meta`, so relative paths hold. */
async function compile(sources, scratch) {
  const folder = fs.mkdtempSync(path.join(scratch, 'suite-'));
  return Promise.all(
    sources.map(async (source) => {
      const outfile = path.join(folder, `${path.parse(source).name}.cjs`);
      await esbuild.build({
        entryPoints: [source],
        outfile,
        bundle: true,
        platform: 'node',
        packages: 'external',
        sourcemap: 'inline',
        plugins: [keepOwnLocation],
      });
      return outfile;
    }),
  );
}

const keepOwnLocation = {
  name: 'keep-own-location',
  setup(build) {
    build.onLoad({ filter: /\.(ts|mjs)$/ }, async ({ path: file }) => {
      const { code } = await esbuild.transform(fs.readFileSync(file, 'utf8'), {
        loader: 'ts',
        sourcefile: file,
        sourcemap: 'inline',
        define: {
          __dirname: JSON.stringify(path.dirname(file)),
          'import.meta.dirname': JSON.stringify(path.dirname(file)),
          'import.meta.url': JSON.stringify(pathToFileURL(file).href),
        },
      });
      return { contents: code };
    });
  },
};

async function chooseExecutable() {
  if (process.env.VSCODE_PATH) return process.env.VSCODE_PATH;
  const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  if (hasDisplay && !process.env.CODE_SERVER_PREFIX) {
    try {
      return await downloadAndUnzipVSCode({ cachePath: path.join(ROOT, '.vscode-test') });
    } catch (error) {
      console.warn(`Could not download VS Code (${error.message}); trying code-server.`);
    }
  }
  if (findCodeServer()) return path.join(HERE, 'support', 'launcher.mjs');
  throw new Error(`Found no editor. Set VSCODE_PATH to desktop VS Code's executable, or:\n${CODE_SERVER_HELP}`);
}

async function runApiSuite(scratch, filter) {
  const files = await compile(testFiles('api'), scratch);
  const [hostMain] = await compile([path.join(HERE, 'support', 'hostMain.mjs')], scratch);
  const vscodeExecutablePath = await chooseExecutable();
  const profile = createProfile();
  const workspace = path.join(profile.home, 'workspace');
  const resultFile = path.join(scratch, 'result.json');
  try {
    fs.cpSync(path.join(ROOT, 'test', 'fixtures'), workspace, { recursive: true });
    await runTests({
      vscodeExecutablePath,
      extensionDevelopmentPath: ROOT,
      extensionTestsPath: hostMain,
      launchArgs: [workspace, ...profile.args],
      extensionTestsEnv: { KLOG_TEST_PLAN: JSON.stringify({ files, filter, resultFile }) },
    });
  } finally {
    profile.remove();
  }
  if (!fs.existsSync(resultFile)) throw new Error('The editor exited before the tests finished.');
  return JSON.parse(fs.readFileSync(resultFile, 'utf8'));
}

async function runUiSuite(scratch, filter) {
  if (!findCodeServer()) {
    throw new Error(`The UI tests need code-server ("--suite api" runs without it).\n${CODE_SERVER_HELP}`);
  }
  const { name, version } = JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  const vsix = path.join(ROOT, `${name}-${version}.vsix`);
  if (!fs.existsSync(vsix)) throw new Error(`${vsix} is missing: run "npm run package".`);
  process.env.KLOG_TEST_VSIX = vsix;
  return runSuite(await compile(testFiles('ui'), scratch), filter);
}

async function main(scratch) {
  const { values, positionals } = parseArgs({ options: { suite: { type: 'string' } }, allowPositionals: true });
  if (values.suite && !Object.hasOwn(SUITES, values.suite)) throw new Error('--suite takes api or ui.');
  const filter = positionals.join(' ');
  const problems = [];
  let total = 0;
  for (const suite of values.suite ? [values.suite] : Object.keys(SUITES)) {
    console.log(`Editor tests: ${suite}`);
    try {
      const { tests, failures } = await SUITES[suite](scratch, filter);
      total += tests;
      if (failures > 0) problems.push(`${suite}: ${failures} of ${tests} failed.`);
      if (tests === 0 && !filter) problems.push(`${suite}: no test ran.`);
    } catch (error) {
      problems.push(`${suite}: ${error.message}`);
    }
  }
  if (total === 0 && problems.length === 0) problems.push(`No test's name contains "${filter}".`);
  if (problems.length > 0) throw new Error(problems.join('\n'));
  console.log(`${total} editor tests passed.`);
}

process.env.KLOG_TEST_ROOT = ROOT;
process.setSourceMapsEnabled(true);
// Every test file brings its own handlers for cleaning up.
process.setMaxListeners(0);
// Inside the repository, so that compiled tests find node_modules.
fs.mkdirSync(path.join(ROOT, '.vscode-test'), { recursive: true });
const scratch = fs.mkdtempSync(path.join(ROOT, '.vscode-test', 'run-'));
process.once('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
try {
  await main(scratch);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
// A test that failed before it stopped its editor must not keep the run alive.
process.exit();
