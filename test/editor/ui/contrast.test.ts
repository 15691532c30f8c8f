import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { contrastsIn } from '../support/contrast';
import { startEditor } from '../support/editor.mjs';
import { eventually } from '../support/eventually.mjs';
import { folderWith, GOOD_RUN, lineOf, SAMPLE, webhookFailure } from '../support/logs';

const THEMES = ['Light Modern', 'Dark Modern', 'Light 2026', 'Dark 2026'];
const LEAST_CONTRAST = 4.5;
const BAD = SAMPLE + webhookFailure('late.test', '1225 08:54:50');

describe('The contrast of text', () => {
  let editor, page, folder;
  const find = (selector, hasText?) => editor.webview().locator(selector, { hasText });

  const setTheme = (theme) =>
    fs.writeFileSync(path.join(folder, '.vscode/settings.json'), JSON.stringify({ 'workbench.colorTheme': theme }));

  async function faintTextIn(root, theme) {
    const contrasts = await root.evaluate(contrastsIn);
    assert.ok(contrasts.length > 0);
    return contrasts
      .filter(({ ratio }) => ratio < LEAST_CONTRAST)
      .map(({ text, ratio }) => `${theme}: ${text} has ${ratio.toFixed(2)}`);
  }

  /** Measures the open page in each theme, after each of the actions. */
  async function assertReadable(...actions) {
    const faint = [];
    for (const theme of THEMES) {
      setTheme(theme);
      await find(`body[data-vscode-theme-id="${theme}"]`).waitFor();
      for (const action of actions) {
        await action();
        faint.push(...(await faintTextIn(find('body'), theme)));
      }
    }
    assert.deepEqual([...new Set(faint)], []);
  }

  async function openLog() {
    await editor.openFile('bad.log');
    await page.locator('.statusbar-item', { hasText: '1 etcd stall' }).first().waitFor();
  }

  before(async () => {
    folder = folderWith({ 'good.log': GOOD_RUN, 'bad.log': BAD });
    fs.mkdirSync(path.join(folder, '.vscode'));
    fs.writeFileSync(path.join(folder, '.vscode/settings.json'), '{}');
    editor = await startEditor({ folder });
    page = editor.page;
  });

  after(() => editor?.stop());

  it('is enough in the comparison', async () => {
    await editor.compare('good.log', 'bad.log');
    await assertReadable(() => find('.change.new').first().waitFor());
  });

  it('is enough in the log, on its tints too', async () => {
    await editor.closeAll();
    await openLog();
    const text = page.locator('.editor-instance .lines-content');
    for (const theme of THEMES) {
      setTheme(theme);
      // The workbench has the name of the theme's file as a class, such as `light_modern` or `2026-light`.
      const classes = theme.split(' ').map((word) => `[class*="${word.toLowerCase()}"]`);
      await page.locator(`.monaco-workbench${classes.join('')}`).waitFor();
      for (const part of ['I1225', 'Trace[873771818]', 'late.test']) {
        await editor.goToLine(lineOf(BAD, part) + 1);
        await text.locator('.codelens-decoration:visible').first().waitFor();
        // A theme's colours, and those of a line that has come into view, arrive in steps.
        await eventually(async () => assert.deepEqual(await faintTextIn(text, theme), []));
      }
    }
  });

  it('is enough in the explanation', async () => {
    await editor.closeAll();
    await openLog();
    await editor.goToLine(lineOf(BAD, 'Trace[873771818]') + 1);
    await editor.runCommand('Explain This Error');
    await find('.weight').waitFor();
    const withSeverity = (severity) => () => find('main').evaluate((main, name) => (main.className = name), severity);
    await assertReadable(
      ...['error', 'warning', 'info', ''].map(withSeverity),
      () => find('.record').first().hover(),
      () => find('.copy').first().hover(),
    );
  });

  it('is enough in the timeline', async () => {
    await editor.closeAll();
    await openLog();
    await editor.runCommand('Show Timeline');
    await find('.legend', 'etcd').waitFor();
    const chart = editor.webview().getByRole('application');
    const inTab = (name, content) => async () => {
      await find('[role=tab]', name).click();
      await find(content).first().hover();
    };
    await chart.press('m');
    await assertReadable(
      async () => {
        await chart.press('0');
        await find('.legend', 'Webhook failure').waitFor();
      },
      async () => {
        await chart.press('i');
        await find('.legend', 'Webhook failure').waitFor({ state: 'hidden' });
        await eventually(async () => {
          await chart.hover({ position: { x: 400, y: 35 } });
          assert.ok(await find('.tooltip').isVisible());
        });
      },
      inTab('Breakdown', 'tbody tr'),
      inTab('List', '.items [aria-selected=true]'),
      inTab('Details', '.waterfall li'),
    );
  });
});
