import assert from 'node:assert/strict';
import { startEditor } from '../support/editor.mjs';
import { FLATTENED, folderWith, lineOf, SAMPLE } from '../support/logs';

const QUIET = 'I1225 08:54:05.015193   30577 server.go:148] Version: v1.28.13\n';

describe('several open logs', () => {
  let editor, page;
  const listed = (name) => page.locator('.part.sidebar .message', { hasText: `${name}: ` }).waitFor();
  const open = async (name) => {
    await editor.openFile(name);
    await editor.runCommand('View: Keep Editor');
  };

  // No file is named at the start: a reload would open that file in place of the tabs.
  before(async () => {
    editor = await startEditor({ folder: folderWith({ 'quiet.log': QUIET, 'flat.log': FLATTENED, 'notes.md': 'x' }) });
    page = editor.page;
  });

  after(() => editor?.stop());

  it('keep a restored view across a window reload, with its lenses and breadcrumbs', async () => {
    await editor.explorerItem('flat.log').click();
    await editor.waitForFile('flat (restored).log');
    await editor.runCommand('View: Keep Editor');
    await editor.goToLine(lineOf(SAMPLE, 'Trace[873771818]') + 1);
    await editor.reload();
    await editor.waitForFile('flat (restored).log');
    await page.locator('.codelens-decoration:visible', { hasText: 'etcd stalled' }).waitFor();
    await page.locator('.monaco-breadcrumb-item', { hasText: 'etcd stalled' }).waitFor();
  });

  it('have the verdict of the last one looked at', async () => {
    await editor.verdict().click();
    await listed('flat.log');
    await open('notes.md');
    assert.match(await editor.verdict().innerText(), /etcd stall/);
    await open('quiet.log');
    await listed('quiet.log');
  });

  it('hand the verdict to another log when one closes, and drop it with the last', async () => {
    await editor.runCommand('View: Close Editor');
    await editor.waitForFile('notes.md');
    await listed('flat.log');
    await editor.runCommand('View: Close All Editors');
    await editor.verdict().waitFor({ state: 'hidden' });
  });
});
