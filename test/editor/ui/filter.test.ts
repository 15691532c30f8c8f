import assert from 'node:assert/strict';
import { startEditor } from '../support/editor.mjs';
import { eventually } from '../support/eventually.mjs';
import { folderWith, lineOf, SAMPLE } from '../support/logs';

describe('filtering a log', () => {
  let editor, page;
  const choose = (hasText) => page.locator('.quick-input-widget .monaco-list-row', { hasText }).click();
  const activeTab = (hasText) => page.locator('.editor-group-container.active .tab.active', { hasText }).waitFor();

  before(async () => {
    editor = await startEditor({ folder: folderWith({ 'api.log': SAMPLE }), file: 'api.log' });
    page = editor.page;
    await page.locator('[id="status.problems"]', { hasText: /[1-9]/ }).waitFor();
  });

  after(() => editor?.stop());

  it("opens an incident's records, which lead back to the log", async () => {
    await editor.runCommand('Filter Log');
    await choose('Incident...');
    await choose('etcd stalled');
    await activeTab('api (filtered: etcd stall)');
    await editor.waitForFile('api (filtered: etcd stall)');
    await page.locator('.codelens-decoration', { hasText: '7 records: etcd stalled' }).waitFor();
    await eventually(async () => assert.equal(await page.locator('.editor-instance .line-numbers').count(), 0));
    await editor.runCommand('Show Record in Original Log');
    await activeTab('api.log');
    await eventually(async () => assert.equal((await editor.cursor()).line, lineOf(SAMPLE, 'Trace[1214961518]') + 1));
  });

  it("opens the timeline's visible range", async () => {
    await editor.runCommand('Show Timeline');
    await editor.webview().locator('.incident').waitFor();
    await editor.webview().getByRole('button', { name: 'Open the records of this range' }).click();
    await activeTab('api (filtered: 08:54:');
    await page.locator('.view-line', { hasText: /^166:/ }).waitFor();
  });
});
