import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { compileFunction } from 'node:vm';
import * as esbuild from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Compiles a TypeScript file, named from the project's root, and returns its exports. */
export async function importSource(file, { withImports = true } = {}) {
  const { outputFiles } = await esbuild.build({
    absWorkingDir: root,
    entryPoints: [file],
    bundle: withImports,
    format: 'cjs',
    platform: 'node',
    packages: 'external',
    write: false,
  });
  const module = { exports: {} };
  const require = withImports ? createRequire(import.meta.url) : () => ({});
  compileFunction(outputFiles[0].text, ['module', 'require'])(module, require);
  return module.exports;
}
