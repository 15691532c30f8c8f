import assert from 'node:assert/strict';
import { startEditor } from '../support/editor.mjs';
import { SAMPLE } from '../support/logs';

describe('an empty window', () => {
  let editor, page;
  const worstLine = SAMPLE.split('\n').findIndex((text) => text.includes('08:54:35.768380')) + 1;
  const atWorstIncident = () =>
    page.locator('[id="status.editor.selection"]', { hasText: `Ln ${worstLine},` }).waitFor();

  before(async () => {
    editor = await startEditor();
    page = editor.page;
  });

  after(() => editor?.stop());

  it('has a walkthrough whose first step opens the sample beside it, diagnosed', async () => {
    await editor.runCommand('Welcome: Open Walkthrough');
    await page.getByPlaceholder(/walkthrough/i).fill('Klog');
    await page.locator('.quick-input-widget .monaco-list-row', { hasText: 'Klog Analyzer' }).click();
    // The step takes the focus after a delay. That would undo an earlier click's move to the group beside it.
    await page.locator('.getting-started-step:focus').waitFor();
    await page.locator('.getting-started-step .monaco-button', { hasText: 'Open Sample Log' }).click();
    await editor.waitForFile('kube-apiserver.log');
    await page.locator('.statusbar-item', { hasText: '1 etcd stall' }).waitFor();
    await atWorstIncident();
    await page.locator('.getting-started-step', { hasText: 'See the timeline' }).waitFor();
  });

  it('opens the sample from the palette, at its worst incident', async () => {
    // The editor remembers the cursor, which would be at the incident before the command has taken it there.
    await editor.goToLine(1);
    await editor.runCommand('View: Close All Editors');
    await page.locator('.tab', { hasText: 'kube-apiserver.log' }).waitFor({ state: 'hidden' });
    await editor.runCommand('Klog: Open Sample Log');
    await atWorstIncident();
  });

  it('explains from the timeline beside the log, and gives the log no keys', async () => {
    await editor.runCommand('Klog: Show Timeline');
    await editor.webview().getByRole('button', { name: 'Explain' }).click();
    const explanation = page.locator('.editor-group-container.active .tab', { hasText: 'Explanation' });
    await explanation.waitFor();
    const log = page.locator('.tab', { hasText: /^kube-apiserver\.log/ });
    assert.equal((await explanation.boundingBox()).y, (await log.boundingBox()).y);
  });
});
