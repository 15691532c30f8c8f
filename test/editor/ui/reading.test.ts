import assert from 'node:assert/strict';
import { startEditor } from '../support/editor.mjs';
import { eventually } from '../support/eventually.mjs';
import { FLATTENED, folderWith, lineOf, SAMPLE } from '../support/logs';

describe('the packaged extension, in an untrusted folder', () => {
  let editor, page;
  const lines = (hasText) => page.locator('.editor-instance .view-line', { hasText });
  const colourOf = (text) =>
    text.first().evaluate((span) => span.ownerDocument.defaultView.getComputedStyle(span).color);
  /** How many elements on screen have a style that matches. */
  const drawn = (selector, property, pattern) =>
    page
      .locator(selector)
      .evaluateAll((all, name) => all.map((one) => one.ownerDocument.defaultView.getComputedStyle(one)[name]), property)
      .then((values) => values.filter((value) => pattern.test(value)).length);

  async function assertMarked() {
    await eventually(async () => {
      assert.ok((await drawn('.glyph-margin-widgets > div', 'backgroundImage', /svg/)) > 1);
      assert.ok((await drawn('.view-overlays .cdr', 'backgroundColor', /^rgba\(204, 167, 0/)) > 1);
    });
  }

  before(async () => {
    const folder = folderWith({ 'api.log': SAMPLE, 'flat.log': FLATTENED });
    editor = await startEditor({ folder, file: 'api.log', trusted: false });
    page = editor.page;
  });

  after(() => editor?.stop());

  it('recognises and analyses a log', async () => {
    await page.locator('.statusbar', { hasText: 'Restricted Mode' }).waitFor();
    await page.locator('[id="status.editor.mode"]', { hasText: 'Kubernetes klog' }).waitFor();
    await page.locator('[id="status.problems"]', { hasText: /[1-9]/ }).waitFor();
  });

  it('dims routine records', () =>
    eventually(async () => assert.equal(await colourOf(page.getByText(/Skipping.API.batch/)), 'rgb(143, 149, 156)')));

  it('folds and unfolds routine records', async () => {
    await editor.runCommand('Fold Routine Records');
    await eventually(async () => assert.equal(await lines(/batch\/v1beta1/).count(), 0));
    await editor.runCommand('Unfold Routine Records');
    await lines(/batch\/v1beta1/).waitFor();
  });

  it('colours a slow duration, and marks the members of an incident', async () => {
    await editor.goToLine(lineOf(SAMPLE, 'Trace[1214961518]') + 1);
    await eventually(async () => {
      assert.equal(await colourOf(lines(/^Trace\[1214961518\].*---/).getByText(/\dms/)), 'rgb(255, 128, 120)');
    });
    await assertMarked();
  });

  it('folds and unfolds traces', async () => {
    await editor.runCommand('Fold All Traces');
    await eventually(async () => assert.equal(await lines(/END$/).count(), 0));
    await editor.runCommand('Unfold All Traces');
    await lines(/END$/).first().waitFor();
  });

  it('shows a hover on a trace', async () => {
    await editor.goToLine(lineOf(SAMPLE, 'Trace[1214961518]') + 1);
    const header = lines(/^I1225.*storage.read.*Trace\[1214961518\]/);
    // On the trace's id. The middle of the line is its inlay hint, which has no hover.
    await header.hover({ position: { x: 650, y: 9 } });
    await page.locator('.monaco-hover:visible', { hasText: /etcd/ }).waitFor();
  });

  it('marks the incidents in the restored view of a flattened log', async () => {
    await editor.explorerItem('flat.log').click();
    await editor.waitForFile('flat (restored).log');
    await editor.goToLine(lineOf(SAMPLE, 'Trace[1214961518]') + 1);
    await assertMarked();
  });
});
