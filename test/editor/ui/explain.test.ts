import assert from 'node:assert/strict';
import { startEditor } from '../support/editor.mjs';
import { eventually } from '../support/eventually.mjs';
import { folderWith, SAMPLE } from '../support/logs';

const HOSTILE = '<img src=x onerror=alert(1)> [run](command:workbench.action.closeAllEditors)';
const LOG = `${SAMPLE}E1225 08:55:00.000000       1 mine.go:1] ${HOSTILE}\n`;
const lineWith = (text) => LOG.split('\n').findIndex((line) => line.includes(text)) + 1;

describe('Explain this error', () => {
  let editor, page;

  before(async () => {
    editor = await startEditor({ folder: folderWith({ 'api.log': LOG }), file: 'api.log' });
    page = editor.page;
    await page.locator('[id="status.problems"]', { hasText: /[1-9]/ }).waitFor();
  });

  after(() => editor?.stop());

  it('leads from the light bulb through the panel and an evidence link to the right line', async () => {
    await editor.goToLine(lineWith('Trace[101460087]: "Create"'), 20);
    await editor.openLightBulb('Explain this error');
    await page.keyboard.press('Enter');
    const panel = editor.webview();
    await panel.locator('h1', { hasText: 'etcd stalled for 3.0 s' }).waitFor();
    await panel.locator('.record', { hasText: 'PATCH' }).click();
    await eventually(async () => assert.equal((await editor.cursor()).line, lineWith('Trace[873771818]: "Patch"')));
    assert.equal(await page.locator('.tab', { hasText: /^api\.log/ }).count(), 1);
  });

  it('leaves the focus in the log while an evidence link is pressed', async () => {
    const link = editor.webview().locator('.record.explained');
    await link.hover();
    await page.mouse.down();
    const hasTakenFocus = await link.evaluate((node) => node.ownerDocument.hasFocus());
    await page.mouse.up();
    await eventually(async () => assert.equal((await editor.cursor()).line, lineWith('Trace[101460087]: "Create"')));
    assert.equal(hasTakenFocus, false);
  });

  it('copies a command', async () => {
    await page.locator('.tab', { hasText: /^api\.log/ }).click();
    await editor.goToLine(lineWith('Trace[101460087]: "Create"'), 20);
    await editor.runCommand('Explain This Error');
    // The new answer redraws the panel, which could swallow the click.
    await eventually(async () => {
      await editor.webview().getByRole('button', { name: 'Copy etcdctl endpoint status' }).click();
      assert.match(await page.evaluate('navigator.clipboard.readText()'), /^etcdctl endpoint status/);
    });
  });

  it('opens from the hover, in the same panel, and keeps log text as text', async () => {
    await page.locator('.tab', { hasText: /^api\.log/ }).click();
    await editor.goToLine(lineWith('mine.go'), 50);
    await editor.runCommand('Show or Focus Hover');
    await page.locator('.monaco-hover a', { hasText: 'Explain this error' }).first().click();
    await editor.webview().locator('h1', { hasText: HOSTILE }).waitFor();
    assert.equal(await editor.webview().locator('img, a').count(), 0);
    assert.equal(await page.locator('.tab', { hasText: 'Explanation' }).count(), 1);
  });
});
