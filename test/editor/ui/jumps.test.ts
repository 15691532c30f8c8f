import assert from 'node:assert/strict';
import { startEditor } from '../support/editor.mjs';
import { eventually } from '../support/eventually.mjs';
import { FLATTENED, folderWith, lineOf, SAMPLE } from '../support/logs';

describe('jumps', () => {
  let editor, page;
  const header = lineOf(SAMPLE, 'Trace[1214961518]') + 1;
  const status = (hasText) => page.locator('.statusbar-item', { hasText }).waitFor();
  const line = async () => (await editor.cursor()).line;
  const reaches = (wanted) => eventually(async () => assert.equal(await line(), wanted));

  before(async () => {
    editor = await startEditor({
      folder: folderWith({ 'api.log': SAMPLE, 'flat.log': FLATTENED }),
      file: 'api.log',
      settings: { 'klogAnalyzer.showFlattenedNotice': false },
    });
    page = editor.page;
    await page.locator('[id="status.problems"]', { hasText: /[1-9]/ }).waitFor();
  });

  after(() => editor?.stop());

  it('steps through a stall by key, and Go Back undoes a step', async () => {
    await editor.goToLine(header);
    await page.keyboard.press('Alt+j');
    await status(/\d+ of \d+ in this stall/);
    assert.notEqual(await line(), header);
    await page.keyboard.press('Alt+k');
    await reaches(header);
    await page.keyboard.press('Alt+j');
    await eventually(async () => assert.notEqual(await line(), header));
    await editor.runCommand('Go Back');
    await reaches(header);
  });

  it('stays on the relation that was picked', async () => {
    await page.keyboard.press('Alt+m');
    await page.locator('.quick-input-widget .monaco-list-row', { hasText: 'from 127.0.0.1' }).click();
    await status(/of \d+ from 127\.0\.0\.1/);
    const first = await line();
    await page.keyboard.press('Alt+j');
    await eventually(async () => assert.notEqual(await line(), first));
    await status(/of \d+ from 127\.0\.0\.1/);
  });

  it('leaves a flattened file for its restored view', async () => {
    await editor.openFile('flat.log');
    await status('flat.log: ');
    await page.keyboard.press('Shift+Alt+j');
    await page.locator('.tab.active', { hasText: /restored/ }).waitFor();
    await status(/Incident 1 of \d+/);
    await editor.runCommand('Go Back');
    await page.locator('.tab.active', { hasText: 'flat.log' }).waitFor();
  });

  it('lands in the restored view on Go to Definition too', async () => {
    await editor.runCommand('View: Close Other Editors in Group');
    await editor.goToLine(1, FLATTENED.lastIndexOf('Trace[1214961518]') + 3);
    await page.keyboard.press('F12');
    await page.locator('.tab.active', { hasText: /restored/ }).waitFor();
    await reaches(header);
    await page.locator('[id="status.editor.mode"]', { hasText: 'Kubernetes klog' }).waitFor();
  });

  it('explains by the quick fix key in the restored view, where the editor offers no quick fixes', async () => {
    await page.keyboard.press('ControlOrMeta+.');
    await editor.webview().locator('h1', { hasText: 'etcd stalled' }).waitFor();
  });
});
