// The parts of the project that follow from the source. `npm run generate` writes them, and a test fails on a stale one.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import * as prettier from 'prettier';
import { importSource } from './importSource.mjs';

export const root = fileURLToPath(new URL('..', import.meta.url));
const CORE = 'server/src/index.ts';
const COMMAND_TABLE = 'client/src/commands/table.ts';

/** Each file with a function from its text to its right text. The list of kinds comes first: the others load it. */
export const GENERATED = {
  'server/src/catalogue/kindList.ts': kindList,
  'package.json': manifest,
  'docs/incidents.md': async (text) => withTable(text, 'kinds', await kindsTable()),
  'docs/usage.md': async (text) => withTable(text, 'commands', await commandsTable()),
};

/** What a generated file holds, and what it should hold. */
export async function regenerate(name) {
  const filepath = path.join(root, name);
  const current = fs.readFileSync(filepath, 'utf8');
  const options = { ...(await prettier.resolveConfig(filepath)), filepath };
  return { current, wanted: await prettier.format(await GENERATED[name](current), options) };
}

function kindList() {
  const names = fs
    .readdirSync(path.join(root, 'server/src/catalogue/kinds'))
    .filter((file) => file.endsWith('.ts'))
    .map((file) => path.basename(file, '.ts'))
    .sort();
  return `// Written by \`npm run generate\` from the files in \`kinds/\`. Do not edit.
    ${names.map((name) => `import ${name} from './kinds/${name}';`).join('\n')}

    export const KIND_DEFINITIONS = [${names.join(', ')}];`;
}

async function manifest(text) {
  const { KINDS } = await importSource(CORE);
  const json = JSON.parse(text);
  json.contributes.configuration.properties['klogAnalyzer.severity'].properties = Object.fromEntries(
    Object.values(KINDS).map(({ id, summary }) => [
      id,
      { type: 'string', enum: ['error', 'warning', 'info', 'off'], description: summary },
    ]),
  );
  Object.assign(json.contributes, await commandContributions());
  return JSON.stringify(json, null, 2);
}

/** The commands that users see. The table's imports need an editor, so they are left out. */
async function publicCommands() {
  const { COMMANDS } = await importSource(COMMAND_TABLE, { withImports: false });
  return Object.entries(COMMANDS).filter(([, { title }]) => title);
}

async function commandContributions() {
  const contributions = { commands: [], menus: { commandPalette: [] }, keybindings: [] };
  for (const [command, { title, icon, palette, keybinding, menus = [] }] of await publicCommands()) {
    contributions.commands.push({ command, title, category: 'Klog', icon });
    if (palette) contributions.menus.commandPalette.push({ command, when: palette });
    if (keybinding) contributions.keybindings.push({ command, ...keybinding });
    for (const [menu, group, when] of menus) (contributions.menus[menu] ??= []).push({ command, when, group });
  }
  return contributions;
}

async function commandsTable() {
  const rows = (await publicCommands()).map(([id, { title }]) => [`\`${id.replace('klogAnalyzer.', '')}\``, title]);
  return [['Id', 'Title'], ...rows];
}

async function kindsTable() {
  const { KINDS } = await importSource(CORE);
  const gap = (ms) => (ms === 0 ? 'none' : ms === Infinity ? 'unlimited' : `${ms / 1000} s`);
  return [
    ['Kind', 'Meaning', 'Burst gap', 'Causes'],
    ...Object.values(KINDS).map(({ id, summary, burstGapMs, causeCodes = [] }) => [
      `\`${id}\``,
      summary,
      gap(burstGapMs),
      causeCodes.map((code) => `\`${code}\``).join(', '),
    ]),
  ];
}

/** Replaces the Markdown table below the comment `<!-- generated: NAME -->`. The first row has the headings. */
function withTable(text, name, [headings, ...rows]) {
  const comment = `<!-- generated: ${name} -->`;
  const place = new RegExp(String.raw`${comment}\n\n(?:\|.*\n)+`);
  if (!place.test(text)) throw new Error(`There is no table below ${comment}.`);
  const lines = [headings, headings.map(() => '-'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`);
  return text.replace(place, () => `${comment}\n\n${lines.join('')}`);
}
