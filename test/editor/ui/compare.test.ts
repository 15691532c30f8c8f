import assert from 'node:assert/strict';
import { startEditor } from '../support/editor.mjs';
import { eventually } from '../support/eventually.mjs';
import { folderWith, lineOf, SAMPLE } from '../support/logs';

const GOOD = SAMPLE.slice(0, SAMPLE.lastIndexOf('\n', SAMPLE.indexOf('Trace[')) + 1);

describe('comparing and reporting', () => {
  let editor, page;
  const inExplorer = (hasText) => page.locator('.explorer-item', { hasText });

  before(async () => {
    editor = await startEditor({ folder: folderWith({ 'good.log': GOOD, 'bad.log': SAMPLE }) });
    page = editor.page;
  });

  after(() => editor?.stop());

  it('compares two logs from the Explorer, and jumps from a row to its record', async () => {
    await inExplorer('good.log').click();
    await page.locator('[id="status.editor.mode"]', { hasText: 'Kubernetes klog' }).waitFor();
    await inExplorer('bad.log').click({ modifiers: ['ControlOrMeta'] });
    await editor.chooseFromMenu(inExplorer('bad.log'), 'Compare Two Runs');
    await page.locator('.quick-input-widget .monaco-list-row', { hasText: 'good.log' }).click();
    await editor.webview().locator('h1', { hasText: 'New or worse in the bad run: 1 etcd stall' }).waitFor();
    await editor.webview().getByRole('button', { name: '1 etcd stall of 7 requests' }).click();
    await editor.waitForFile('bad.log');
    await eventually(async () => assert.equal((await editor.cursor()).line, lineOf(SAMPLE, 'Trace[873771818]') + 1));
  });

  it('copies a report with placeholders', async () => {
    await page.locator('.statusbar-item', { hasText: '1 etcd stall' }).first().waitFor();
    await editor.runCommand('Copy Incident Report');
    await eventually(async () =>
      assert.match(
        await page.evaluate('navigator.clipboard.readText()'),
        /^## Incident report[^]*etcd stalled[^]*Replaced with placeholders/,
      ),
    );
  });

  it('saves the report as a file', async () => {
    await editor.runCommand('Save Incident Report');
    await eventually(async () =>
      assert.match(await page.locator('.quick-input-box input').inputValue(), /incident-report\.md$/),
    );
    await page.keyboard.press('Enter');
    await editor.waitForFile('incident-report.md');
  });
});
