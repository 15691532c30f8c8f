/** How esbuild bundles for Node. The `main` file of jsonc-parser loads its parts in a way that cannot be bundled. */
export const nodeBundle = { platform: 'node', format: 'cjs', target: 'node20', mainFields: ['module', 'main'] };
