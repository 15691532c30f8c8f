import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { startEditor } from '../support/editor.mjs';
import { eventually } from '../support/eventually.mjs';
import { folderWith, GOOD_RUN, lineOf, recorded, SAMPLE } from '../support/logs';

/** Without the flags, which would be the top pattern of so short a log. */
const KUBELET = recorded('failing-pods', 'kubelet').replace(/^.*FLAG: .*\n/gm, '');
const POD = 'shop/checkout-68d585f958-p7ppm';

describe('the questions after the verdict', () => {
  let editor, page, folder;
  const row = (hasText) => editor.webview().locator('tbody tr', { hasText });
  const summary = (hasText) => editor.webview().locator('h1', { hasText }).waitFor();
  const tab = (hasText) => page.locator('.tab', { hasText });

  async function open(file) {
    await editor.closeAll();
    await editor.openFile(file);
    await editor.verdict(file).waitFor();
  }

  before(async () => {
    folder = folderWith({
      'kubelet.log': KUBELET,
      'flood.log': recorded('flood'),
      'good.log': GOOD_RUN,
      'bad.log': SAMPLE,
    });
    editor = await startEditor({ folder });
    page = editor.page;
  });

  after(() => editor?.stop());

  it("goes from a kubelet log's top pattern to one pod's history, to a record, and back", async () => {
    await open('kubelet.log');
    await editor.runCommand('Show Patterns');
    await summary(/ in \d+ patterns/);
    await editor
      .webview()
      .locator('tbody tr')
      .first()
      .getByRole('button', { name: /^shop\// })
      .first()
      .click();
    await summary(/records about shop\/\S+,/);
    const [, pod] = /about (\S+),/.exec(await editor.webview().locator('h1').innerText());
    await row('SyncLoop ADD').getByRole('button').first().click();
    await eventually(async () => assert.equal((await editor.cursor()).line, lineOf(KUBELET, `pods=["${pod}"`) + 1));
    await editor.webview().getByRole('button', { name: '← Back' }).click();
    await summary(/ in \d+ patterns/);
  });

  it('hides one pattern after another in one view, and shows only one', async () => {
    const hide = (n) => editor.webview().locator('tbody tr').nth(n).getByRole('button', { name: 'Hide' }).click();
    await hide(0);
    await tab('without 1 pattern').waitFor();
    await editor.webview().getByRole('button', { name: 'Show', exact: true }).waitFor();
    await hide(1);
    await tab('without 2 patterns').waitFor();
    await tab('without 1 pattern').waitFor({ state: 'detached' });
    await row('SyncLoop ADD').getByRole('button', { name: 'Only' }).click();
    await tab('pattern SyncLoop ADD').waitFor();
  });

  it('finds a history by search, follows the log as it grows, and is back after a reload', async () => {
    await open('kubelet.log');
    await editor.goToLine(1);
    await editor.runCommand('Show History of an Object');
    await page.getByPlaceholder('A pod, a node or another object').fill('checkout-68');
    await page.locator('.quick-input-list .monaco-list-row.focused', { hasText: POD }).waitFor();
    await page.keyboard.press('Enter');
    await row('CrashLoopBackOff').getByRole('button', { name: '9 ×' }).waitFor();
    const stamp = 'Dec 25 19:40:00 worker-2 kubelet[147]: I1225 19:40:00.000000     147 kubelet.go:1]';
    fs.appendFileSync(path.join(folder, 'kubelet.log'), `${stamp} "A <b>late</b> word" pod="${POD}"\n`);
    await row('A <b>late</b> word').waitFor();
    await editor.reload();
    await row('A <b>late</b> word').waitFor();
  });

  it('sorts the clients by a column', async () => {
    await open('flood.log');
    await editor.runCommand('Show Clients');
    const heading = editor.webview().getByRole('button', { name: /^Requests/ });
    const counts = async () => (await editor.webview().locator('tbody td:nth-child(2)').allInnerTexts()).map(Number);
    await heading.click();
    await editor.webview().locator('th[aria-sort=descending]').waitFor();
    const descending = await counts();
    await heading.click();
    await eventually(async () => assert.deepEqual(await counts(), descending.toReversed()));
    assert.ok(descending[0] > descending.at(-1));
  });

  it("counts the clients of the timeline's range", async () => {
    await open('bad.log');
    await editor.runCommand('Show Timeline');
    await editor.webview().locator('.place').waitFor();
    await editor.webview().getByRole('button', { name: 'Show the clients of this range' }).click();
    await editor
      .webview(1)
      .locator('h1', { hasText: /^7 slow requests from 7 clients, 2026/ })
      .waitFor();
    await editor.webview(1).getByRole('button', { name: 'Count the whole log' }).click();
    await editor.webview(1).locator('h1', { hasText: '26 slow requests from 7 clients.' }).waitFor();
  });

  it('shows the problems of the runs that are selected in the Explorer, and jumps into a run', async () => {
    await open('good.log');
    await editor.explorerItem('good.log').click();
    await editor.explorerItem('bad.log').click({ modifiers: ['ControlOrMeta'] });
    await editor.chooseFromMenu(editor.explorerItem('bad.log'), 'Compare Many Runs');
    await row('etcd stalled').getByText('1 of 2').waitFor();
    await row('etcd stalled').getByRole('button', { name: '7', exact: true }).click();
    await editor.waitForFile('bad.log');
    await eventually(async () => assert.equal((await editor.cursor()).line, lineOf(SAMPLE, 'Trace[873771818]') + 1));
  });
});

describe("the editor's assistant", () => {
  let editor;
  before(async () => {
    const folder = folderWith({ 'bad.log': SAMPLE });
    editor = await startEditor({ folder, file: 'bad.log', settings: { 'chat.disableAIFeatures': false } });
  });

  after(() => editor?.stop());

  it('is offered the tools, and can start them', async () => {
    const choose = async (hasText) => {
      const option = editor.page.locator('.quick-input-list .monaco-list-row.focused', { hasText });
      await eventually(async () => {
        await editor.page.locator('.quick-input-box input').fill(hasText);
        assert.ok(await option.isVisible());
      });
      await editor.page.keyboard.press('Enter');
    };
    await editor.verdict('bad.log').waitFor();
    await editor.runCommand('MCP: List Servers');
    await choose('Klog Analyzer');
    await editor.page.getByPlaceholder(/Select action/).waitFor();
    await choose('Start Server');
    await editor.page.getByText(/Discovered\s7\stools/).waitFor();
  });
});
