import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import manifest from '../../package.json';

const root = new URL('../../', import.meta.url);
const read = (file: string) => fs.readFileSync(new URL(file, root), 'utf8');
const pages = fs.readdirSync(new URL('docs', root)).filter((name) => name.endsWith('.md'));
const { configuration, keybindings } = manifest.contributes;

/** The cells of the table rows, under a heading, that start with code. */
function rowsUnder(page: string, heading: string) {
  const section =
    read(`docs/${page}`)
      .split(/^#+ /m)
      .find((text) => text.startsWith(heading)) ?? '';
  return [...section.matchAll(/^\| `.*/gm)].map(([row]) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim().replaceAll('`', '')),
  );
}

describe('the documentation', () => {
  it('has every setting with its real default, and each is described in the editor', () => {
    const settings = Object.entries(configuration.properties);
    expect(rowsUnder('settings.md', 'Settings').map(([name, value]) => [name, JSON.parse(value)])).toEqual(
      settings.map(([name, setting]) => [name, setting.default]),
    );
    expect(settings.filter(([, setting]) => !(setting.description ?? setting.markdownDescription))).toEqual([]);
  });

  it('has every key', () => {
    expect(keybindings.filter(({ key }) => !read('docs/usage.md').toLowerCase().includes(key))).toEqual([]);
  });

  it('has every flag', () => {
    const usage = execFileSync(process.execPath, ['dist/cli.js', '--help'], { encoding: 'utf8' });
    expect(new Set(rowsUnder('cli.md', 'Command line').map(([flag]) => flag))).toEqual(
      new Set(usage.match(/--[a-z-]+/g)),
    );
  });

  it('lists every page in the README, and links only to files that exist', () => {
    expect(pages.filter((page) => !read('README.md').includes(`(docs/${page})`))).toEqual([]);
    const links = ['README.md', ...pages.map((page) => `docs/${page}`)].flatMap((page) =>
      [...read(page).matchAll(/\]\((?!http|#)([^)#]+)/g)].map(([, target]) => new URL(target, new URL(page, root))),
    );
    expect(links.filter((link) => !fs.existsSync(link)).map(String)).toEqual([]);
  });
});
