import fs from 'node:fs';
import path from 'node:path';
import { startEditor } from '../support/editor.mjs';
import { eventually } from '../support/eventually.mjs';
import { folderWith } from '../support/logs';

/** Longer than VS Code waits, after the diagnostics change, before it asks for quick fixes again. */
const REFRESH_MS = 1_500;
const PREFIX = '2026-12-25T08:54:05.000000000Z stderr F ';
const error = (file, message) => `${PREFIX}E1225 08:54:05.000000       1 ${file}:12] ${message}\n`;

describe('a quick fix in a log that grows while its menu is open', () => {
  let editor, page, folder;

  // A new editor each time: after one fix has run, VS Code stops forgetting arguments, which would hide a failure.
  beforeEach(async () => {
    folder = folderWith({ 'shop.log': error('till.go', 'till 17 is open').repeat(5) });
    editor = await startEditor({ folder, file: 'shop.log' });
    page = editor.page;
    await page.locator('.codelens-decoration a', { hasText: /^Explain$/ }).waitFor();
  });

  afterEach(() => editor?.stop());

  const warnings = (count) => page.locator(`[id="status.problems"][aria-label*="Warnings: ${count}"]`);

  async function chooseAfterAppend(title) {
    await editor.goToLine(3, 50);
    await editor.openLightBulb(title);
    // The editor misses what is appended before it has begun to watch the file.
    await eventually(async () => {
      fs.appendFileSync(path.join(folder, 'shop.log'), error('basket.go', 'a basket was lost').repeat(5));
      await warnings(2).waitFor({ timeout: 5_000 });
    });
    await page.waitForTimeout(REFRESH_MS);
    await page.keyboard.press('Enter');
  }

  it('explains the record', async () => {
    await chooseAfterAppend('Explain this error');
    await editor.webview().locator('h1', { hasText: 'till 17 is open' }).waitFor();
  });

  it('marks the message as routine', async () => {
    await chooseAfterAppend('Treat messages like this as routine');
    await warnings(1).waitFor();
    await page.locator('.codelens-decoration', { hasText: 'till 17' }).waitFor({ state: 'hidden' });
  });

  it('opens the restored view', async () => {
    await chooseAfterAppend('Open restored view');
    await page.locator('.tab.active', { hasText: '(restored)' }).waitFor();
  });
});
