// What a larger catalogue costs: `check` as it is, beside a build with 1,000 more entries.
import fs from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';
import fc from 'fast-check';
import { root } from '../generated.mjs';
import { importSource } from '../importSource.mjs';
import { nodeBundle } from '../nodeBundle.mjs';
import { check } from './check.mjs';
import { median } from './statistics.mjs';

const EXTRA_ENTRIES = 1000;

/** Patterns in the words of the real samples, so that their literals begin all over a log, as real ones would. */
async function generatedPatterns() {
  const { ENTRIES } = await importSource('server/src/index.ts');
  const word = fc.constantFrom(...ENTRIES.flatMap(({ sample }) => sample.match(/\b[A-Za-z]{2,}\b/g)));
  const phrase = fc.array(word, { minLength: 2, maxLength: 4 }).map((words) => words.join(' '));
  const pattern = fc
    .tuple(phrase, fc.constantFrom(' "(?<name>[^"]+)": ', ' \\S+ ', ' \\d+ '), phrase)
    .map((parts) => parts.join(''));
  return fc.sample(pattern, { numRuns: EXTRA_ENTRIES, seed: 1, unbiased: true });
}

/** Builds the command with the patterns added to its catalogue, as entries for any source file and any level. */
async function buildWith(patterns, outfile) {
  const entries = patterns.map(
    (source, n) => `{ id: 'extra-${n}', title: 'Extra', harm: 'real', pattern: /${source}/ }`,
  );
  const addEntries = ({ path: file }) => ({
    loader: 'ts',
    contents: `${fs.readFileSync(file, 'utf8')}\nENTRIES.push(...[${entries.join()}].map(withEveryKey));`,
  });
  await esbuild.build({
    ...nodeBundle,
    absWorkingDir: root,
    entryPoints: ['server/src/cli/main.ts'],
    bundle: true,
    minify: true,
    outfile,
    plugins: [{ name: 'extra', setup: (build) => build.onLoad({ filter: /catalogue.entries\.ts$/ }, addEntries) }],
  });
  if (!fs.readFileSync(outfile, 'utf8').includes('extra-0')) throw new Error('The build has no extra entries.');
  return outfile;
}

export async function catalogueRows(file, runs, folder) {
  const larger = await buildWith(await generatedPatterns(), path.join(folder, 'larger.cjs'));
  const ratios = Array.from({ length: runs }, () => {
    const [plain, extra] = [check(file), check(file, larger)];
    if (plain.report !== extra.report) throw new Error('An extra entry changed the result, so the work differs.');
    return extra.seconds / plain.seconds;
  });
  return [
    [`  with ${EXTRA_ENTRIES} more catalogue entries`, `${median(ratios).toFixed(2)} times as long`, '1.1 times'],
  ];
}
