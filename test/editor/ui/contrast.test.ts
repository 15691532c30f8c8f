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

  /** Measures the text in `root` in each theme, after each of the actions. `isShown` waits for a theme. */
  async function assertReadableIn(root, isShown, actions) {
    const faint = new Set();
    for (const theme of THEMES) {
      fs.writeFileSync(path.join(folder, '.vscode/settings.json'), JSON.stringify({ 'workbench.colorTheme': theme }));
      await isShown(theme);
      for (const action of actions) {
        await action();
        const contrasts = await root.evaluate(contrastsIn);
        assert.ok(contrasts.length > 0);
        for (const { text, ratio } of contrasts)
          if (ratio < LEAST_CONTRAST) faint.add(`${theme}: ${text} has ${ratio.toFixed(2)}`);
      }
    }
    assert.deepEqual([...faint], []);
  }

  const assertReadable = (...actions) =>
    assertReadableIn(find('body'), (theme) => find(`body[data-vscode-theme-id="${theme}"]`).waitFor(), actions);

  async function closeAll() {
    await editor.runCommand('Close All Editor Groups');
    await eventually(async () => assert.equal(await page.locator('.tab').count(), 0));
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
    await closeAll();
    await openLog();
    // The workbench has the name of the theme's file as a class, such as `light_modern` or `2026-light`.
    const isShown = (theme) => {
      const classes = theme.split(' ').map((word) => `[class*="${word.toLowerCase()}"]`);
      return page.locator(`.monaco-workbench${classes.join('')}`).waitFor();
    };
    const text = page.locator('.editor-instance .lines-content');
    // A theme's colours, and those of a line that has come into view, arrive in steps.
    const around = (part) => async () => {
      await editor.goToLine(lineOf(BAD, part) + 1);
      await text.locator('.codelens-decoration:visible').first().waitFor();
      await eventually(async () => {
        const faint = (await text.evaluate(contrastsIn)).filter(({ ratio }) => ratio < LEAST_CONTRAST);
        assert.deepEqual(faint, []);
      });
    };
    await assertReadableIn(text, isShown, ['I1225', 'Trace[873771818]', 'late.test'].map(around));
  });

  it('is enough in the explanation', async () => {
    await closeAll();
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
    await closeAll();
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
