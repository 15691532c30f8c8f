// The ESLint rule that keeps the layers apart.
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const SERVER_LAYERS = [
  'util',
  'source',
  'log',
  'trace',
  'catalogue',
  'observe',
  'diagnose',
  'query',
  'render',
  'session',
  'index.ts',
  'lsp',
  'mcp',
  'cli',
];

/** A server layer's name, 'protocol', 'host' (the extension host), 'webview', or undefined outside them. */
function areaOf(file) {
  const [top, second, third = ''] = path.relative(root, file).split(path.sep);
  if (top === 'client') return { src: 'host', webview: 'webview' }[second];
  if (top !== 'server' || second !== 'src') return undefined;
  if (third === 'protocol') return 'protocol';
  return SERVER_LAYERS.includes(third) ? third : undefined;
}

function reachableFrom(area) {
  if (area === 'host' || area === 'webview') return ['protocol', area];
  return ['protocol', ...SERVER_LAYERS.slice(0, SERVER_LAYERS.indexOf(area) + 1)];
}

function objection(file, specifier) {
  const area = areaOf(file);
  if (area === undefined) return 'This file is in no known layer: move it, or add its folder to the list of layers.';
  if (area === 'protocol' && !specifier.startsWith('.')) return 'Every side uses protocol/, so it imports no package.';
  if (area === 'cli' && specifier.endsWith('/package.json')) return undefined;
  if (specifier.startsWith('.')) {
    const allowed = reachableFrom(area);
    if (allowed.includes(areaOf(path.resolve(path.dirname(file), specifier)))) return undefined;
    return `Code in ${area} may import only from: ${allowed.join(', ')}.`;
  }
  if (specifier === 'vscode' && area !== 'host') return 'Only client/src may import the VS Code API.';
  if (/^vscode-(language|jsonrpc)/.test(specifier) && area !== 'host' && area !== 'lsp') {
    return 'Only server/src/lsp and client/src may import LSP packages.';
  }
  if (area === 'webview' && isBuiltin(specifier)) return 'A webview runs in a browser: it has no Node modules.';
  return undefined;
}

export const importBoundaries = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const check = ({ source }) => {
      const message = typeof source?.value === 'string' && objection(context.filename, source.value);
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};
