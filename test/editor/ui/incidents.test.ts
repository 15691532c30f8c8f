import assert from 'node:assert/strict';
import { startEditor } from '../support/editor.mjs';
import { eventually } from '../support/eventually.mjs';
import { folderWith, SAMPLE, webhookFailure } from '../support/logs';

const LONG_NAME = 'validate.prometheusrules.monitoring.platform.internal.example.com';

describe('the incident list', () => {
  let editor, page;
  const row = (hasText) => page.locator('.part.sidebar .monaco-list-row', { hasText }).first();

  before(async () => {
    editor = await startEditor({
      folder: folderWith({ 'api.log': SAMPLE, 'long.log': webhookFailure(LONG_NAME, '1225 08:55:00') }),
      file: 'api.log',
    });
    page = editor.page;
  });

  after(() => editor?.stop());

  it('opens from the verdict in the status bar, and leads to a record', async () => {
    await page.locator('.statusbar-item', { hasText: '1 etcd stall' }).first().click();
    await row('etcd stalled').locator('.monaco-tl-twistie').click();
    await row('08:54:35.766').click();
    const line = SAMPLE.split('\n').findIndex((text) => text.includes('08:54:35.766641')) + 1;
    await eventually(async () => assert.equal((await editor.cursor()).line, line));
  });

  it('explains an incident', async () => {
    await row('Webhook validate').hover();
    await row('Webhook validate').getByRole('button', { name: 'Explain' }).click();
    await editor.webview().locator('h1', { hasText: 'Webhook validate' }).waitFor();
  });

  it('sorts by time', async () => {
    await editor.runCommand('Sort Incidents by Time');
    await page.locator('.part.sidebar .monaco-list-row[data-index="0"]', { hasText: '08:54:14 Webhook' }).waitFor();
  });

  it('wraps a long name in the verdict', async () => {
    await editor.openFile('long.log');
    const message = page.locator('.part.sidebar .message', { hasText: 'long.log: ' });
    assert.equal(await message.evaluate((node) => node.scrollWidth - node.clientWidth), 0);
  });
});
