import assert from 'node:assert/strict';
import { startEditor } from '../support/editor.mjs';
import { eventually } from '../support/eventually.mjs';
import { clickLens } from '../support/lens';
import { FLATTENED, folderWith, lineOf, SAMPLE } from '../support/logs';

const LEAD_LINE = lineOf(SAMPLE, 'Trace[873771818]') + 1;
const VERDICT = /etcd.stalled.for.3\.0.s.*Evidence.*Explain.*Timeline/;

describe('the first screen', () => {
  let editor, page;
  const explorerItem = (hasText) => page.locator('.explorer-item', { hasText });
  const tabs = () => page.locator('.tab .label-name').allInnerTexts();
  const status = (hasText) => page.locator('.statusbar-item[id$="klogAnalyzer.verdict"]', { hasText }).waitFor();
  const reaches = (line) => eventually(async () => assert.equal((await editor.cursor()).line, line));

  /** Checks that the verdict's words are drawn within the editor, and that nothing covers them. */
  const assertVerdictOnScreen = () =>
    eventually(async () => {
      const words = page.locator('.codelens-decoration:visible', { hasText: VERDICT }).locator('a').first();
      const isOnTop = await words.evaluate((link) => {
        const { left, right, top, height } = link.getBoundingClientRect();
        return [left + 2, right - 2].every((x) =>
          link.contains(link.ownerDocument.elementFromPoint(x, top + height / 2)),
        );
      });
      assert.ok(isOnTop);
    });

  before(async () => {
    const files = { 'api.txt': SAMPLE, 'flat.txt': FLATTENED, 'other.txt': SAMPLE, 'silenced.txt': FLATTENED };
    editor = await startEditor({ folder: folderWith(files), settings: { 'klogAnalyzer.openAtTrouble': undefined } });
    page = editor.page;
  });

  after(() => editor?.stop());

  it('of a log has the verdict, at the trouble, and leaves the focus where it was', async () => {
    await explorerItem('api.txt').click();
    await reaches(LEAD_LINE);
    await assertVerdictOnScreen();
    await status('api.txt: 1 etcd stall');
    await page.locator('.explorer-folders-view:focus-within').waitFor();
  });

  it('has the verdict at the top too, which leads back to the evidence', async () => {
    await editor.goToLine(1);
    await assertVerdictOnScreen();
    await clickLens(editor, { title: 'Evidence' }, async () => assert.equal((await editor.cursor()).line, LEAD_LINE));
  });

  it('of a flattened log is its restored view, with the verdict', async () => {
    await editor.runCommand('View: Close All Editors');
    await explorerItem('flat.txt').click();
    await editor.waitForFile('flat (restored).log');
    await reaches(LEAD_LINE);
    await assertVerdictOnScreen();
    await eventually(async () => assert.deepEqual(await tabs(), ['flat (restored).log']));
    await page.locator('.explorer-folders-view:focus-within').waitFor();
  });

  it('leads from Problems into the restored view, which has an outline', async () => {
    await editor.runCommand('Problems: Focus on Problems View');
    await page.locator('.markers-panel .monaco-list-row', { hasText: 'Webhook validate' }).first().click();
    await eventually(async () => assert.notEqual((await editor.cursor()).line, LEAD_LINE));
    assert.deepEqual(await tabs(), ['flat (restored).log']);
    await page.locator('.monaco-breadcrumb-item', { hasText: 'Webhook validate' }).waitFor();
  });

  it('has the original one click away, and leaves it as it is after a reload', async () => {
    await page.getByRole('button', { name: 'Open Original File' }).click();
    await editor.waitForFile('flat.txt');
    await Promise.all([page.waitForEvent('load'), editor.runCommand('Developer: Reload Window')]);
    await editor.waitForFile('flat.txt');
    await page.locator('.codelens-decoration:visible', { hasText: 'Open restored view' }).waitFor();
    assert.equal(await page.locator('.tab.active .label-name').innerText(), 'flat.txt');
  });

  it('does not move someone who opened the log at a line', async () => {
    await page.keyboard.press('ControlOrMeta+p');
    await page.locator('.quick-input-box input').fill('other.txt:20');
    await page.locator('.quick-input-widget .monaco-list-row.focused', { hasText: 'other.txt' }).waitFor();
    await page.keyboard.press('Enter');
    await status('other.txt: 1 etcd stall');
    await page.locator('.monaco-breadcrumb-item', { hasText: 'Run 1' }).waitFor();
    assert.equal((await editor.cursor()).line, 20);
  });

  it('only offers the restored view to someone who has begun in the file, and can be silenced', async () => {
    await page.keyboard.press('ControlOrMeta+p');
    await page.locator('.quick-input-box input').fill('silenced.txt:1:90');
    await page.locator('.quick-input-widget .monaco-list-row.focused', { hasText: 'silenced.txt' }).waitFor();
    await page.keyboard.press('Enter');
    const notice = page.locator('.notification-toast', { hasText: 'lost its line breaks' });
    await notice.getByRole('button', { name: "Don't Show Again" }).click();
    await editor.runCommand('Open User Settings (JSON)');
    await page.locator('.view-line', { hasText: /showFlattenedNotice":\sfalse/ }).waitFor();
  });
});
