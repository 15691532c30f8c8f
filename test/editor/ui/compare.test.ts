import assert from 'node:assert/strict';
import { startEditor } from '../support/editor.mjs';
import { eventually } from '../support/eventually.mjs';
import { folderWith, GOOD_RUN, lineOf, SAMPLE } from '../support/logs';

describe('comparing and reporting', () => {
  let editor, page;

  before(async () => {
    editor = await startEditor({ folder: folderWith({ 'good.log': GOOD_RUN, 'bad.log': SAMPLE }) });
    page = editor.page;
  });

  after(() => editor?.stop());

  it('compares two logs from the Explorer, and jumps from a row to its record', async () => {
    await editor.compare('good.log', 'bad.log');
    await editor.webview().locator('h1', { hasText: 'New or worse in the bad run: 1 etcd stall' }).waitFor();
    await editor
      .webview()
      .getByRole('button', { name: /^7 requests/ })
      .first()
      .click();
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
