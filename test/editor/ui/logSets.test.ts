import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { startEditor } from '../support/editor.mjs';
import { folderWith } from '../support/logs';

describe('a folder of logs', () => {
  let editor, page;
  const row = (hasText) => page.locator('.part.sidebar .monaco-list-row', { hasText }).first();

  before(async () => {
    const folder = folderWith({});
    const bundle = path.join(folder, 'bundle');
    fs.cpSync(path.join(process.env.KLOG_TEST_ROOT, 'test', 'fixtures', 'runs', 'slow-disk'), bundle, {
      recursive: true,
    });
    fs.writeFileSync(path.join(bundle, 'pods.yaml'), 'items: []\n');
    editor = await startEditor({ folder });
    page = editor.page;
  });

  after(() => editor?.stop());

  it('opens from the Explorer with one verdict, its logs and a merged view', async () => {
    await editor.chooseFromMenu(row('bundle'), 'Analyse Logs Together');
    await editor.waitForFile('bundle (merged).log');
    await page.locator('.part.sidebar .message', { hasText: /bundle \(2 logs\): .*disk/ }).waitFor();
    await row(/Skipped.*1 file/).waitFor();
  });

  it("leads to a log's own file, and from there to the stall in another", async () => {
    await row(/^etcd\.log/).click();
    await editor.waitForFile('etcd.log');
    const text = fs.readFileSync(
      path.join(process.env.KLOG_TEST_ROOT, 'test', 'fixtures', 'runs', 'slow-disk', 'etcd.log'),
      'utf8',
    );
    await editor.goToLine(text.split('\n').findIndex((line) => line.includes('slow fdatasync')) + 1);
    await page.keyboard.press('F12');
    await editor.waitForFile('kube-apiserver.log');
    await page
      .locator('.codelens-decoration:visible', { hasText: /etcd stalled/ })
      .first()
      .waitFor();
    assert.match(await page.locator('.part.sidebar .message').first().innerText(), /^bundle \(2 logs\)/);
  });

  it("shifts a clock from a log's row, keeps that across a reload, and shifts it back from the warning", async () => {
    const input = page.locator('.quick-input-box input');
    await row(/^kube-apiserver\.log/).hover();
    await row(/^kube-apiserver\.log/)
      .getByRole('button', { name: /Shift/ })
      .click();
    await input.fill('+2h');
    await input.press('Enter');
    await row(/looks 2 h ahead/).waitFor();
    await editor.reload();
    await page.locator('.statusbar-item', { hasText: 'bundle (2 logs)' }).click();
    await row(/looks 2 h ahead/).click();
    await input.waitFor();
    assert.equal(await input.inputValue(), '0');
    await input.press('Enter');
    await row(/looks 2 h ahead/).waitFor({ state: 'hidden' });
  });

  it('is freed with its last tab', async () => {
    await editor.runCommand('View: Close All Editors');
    await editor.verdict().waitFor({ state: 'hidden' });
  });
});
