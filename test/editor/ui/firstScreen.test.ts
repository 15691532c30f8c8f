import assert from 'node:assert/strict';
import { startEditor } from '../support/editor.mjs';
import { eventually } from '../support/eventually.mjs';
import { clickLens } from '../support/lens';
import { FLATTENED, folderWith, lineOf, SAMPLE } from '../support/logs';

const LEAD_LINE = lineOf(SAMPLE, 'Trace[873771818]') + 1;
const VERDICT = /etcd.stalled.for.3\.0.s.*Evidence.*Explain.*Timeline/;

describe('the first screen', () => {
  let editor, page;
  const tabs = () => page.locator('.tab .label-name').allInnerTexts();
  const status = (hasText) => editor.verdict(hasText).waitFor();
  const restoreLens = () => page.locator('.codelens-decoration:visible', { hasText: 'Open restored view' });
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

  /** Unlike `editor.openFile`, this can name a position, and does not wait for a file that its view will replace. */
  async function goToFile(name, position = '') {
    await page.keyboard.press('ControlOrMeta+p');
    await page.locator('.quick-input-box input').fill(name + position);
    await page.locator('.quick-input-widget .monaco-list-row.focused', { hasText: name }).waitFor();
    await page.keyboard.press('Enter');
  }

  before(async () => {
    const files = {
      'api.txt': SAMPLE,
      'flat.txt': FLATTENED,
      'other.txt': SAMPLE,
      'second.txt': FLATTENED,
      'silenced.txt': FLATTENED,
    };
    editor = await startEditor({ folder: folderWith(files), settings: { 'klogAnalyzer.openAtTrouble': undefined } });
    page = editor.page;
  });

  after(() => editor?.stop());

  it('of a log has the verdict, at the trouble, and leaves the focus where it was', async () => {
    await editor.explorerItem('api.txt').click();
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
    await editor.explorerItem('flat.txt').click();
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
    await restoreLens().waitFor();
    await editor.reload();
    await editor.waitForFile('flat.txt');
    await restoreLens().waitFor();
    assert.equal(await page.locator('.tab.active .label-name').innerText(), 'flat.txt');
  });

  it('leads from Problems into the restored view while only the file is open', async () => {
    await editor.runCommand('View: Close Other Editors in Group');
    await editor.runCommand('Problems: Focus on Problems View');
    await page.locator('.markers-panel .monaco-list-row', { hasText: 'flat.txt' }).first().waitFor();
    await page.locator('.markers-panel .monaco-list-row', { hasText: 'etcd stalled' }).first().click();
    await editor.waitForFile('flat (restored).log');
    await reaches(LEAD_LINE);
  });

  it('gives the keyboard to the view that replaces a file which had it', async () => {
    await editor.runCommand('View: Close All Editors');
    await editor.openFile('api.txt');
    await goToFile('second.txt');
    await editor.waitForFile('second (restored).log');
    await reaches(LEAD_LINE);
    await eventually(async () => assert.deepEqual(await tabs(), ['api.txt', 'second (restored).log']));
    await page.keyboard.press('ArrowDown');
    await reaches(LEAD_LINE + 1);
  });

  it('lets Go Back past that file', () =>
    eventually(async () => {
      const earlier = page.locator('.tab.active', { hasText: 'api.txt' });
      if (!(await earlier.isVisible())) await editor.runCommand('Go Back');
      await earlier.waitFor({ timeout: 2_000 });
    }));

  it('does not move someone who opened the log at a line', async () => {
    await goToFile('other.txt', ':20');
    await status('other.txt: 1 etcd stall');
    await page.locator('.monaco-breadcrumb-item', { hasText: 'Run 1' }).waitFor();
    assert.equal((await editor.cursor()).line, 20);
  });

  it('only offers the restored view to someone who has begun in the file, and can be silenced', async () => {
    await goToFile('silenced.txt', ':1:90');
    const notice = page.locator('.notification-toast', { hasText: 'lost its line breaks' });
    await notice.getByRole('button', { name: "Don't Show Again" }).click();
    await editor.runCommand('Open User Settings (JSON)');
    await page.locator('.view-line', { hasText: /showFlattenedNotice":\sfalse/ }).waitFor();
  });
});
