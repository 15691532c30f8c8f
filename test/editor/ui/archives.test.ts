import assert from 'node:assert/strict';
import { tgzOf, zipOf } from '../../unit/archives';
import { startEditor } from '../support/editor.mjs';
import { folderWith, GOOD_RUN, SAMPLE, webhookFailure } from '../support/logs';

describe('an archive', () => {
  let editor, page;
  const row = (hasText) => page.locator('.part.sidebar .monaco-list-row', { hasText }).first();
  const shownLine = (hasText) => page.locator('.view-line', { hasText }).first();

  before(async () => {
    const folder = folderWith({
      'bundle.tar.gz': await tgzOf({
        'logs/kube-apiserver.log': SAMPLE,
        'logs/webhooks.log': webhookFailure('policy.example.com', '1225 08:54:20'),
        'pods.yaml': 'items: []\n',
      }),
      'must-gather.zip': zipOf({ 'a.log': GOOD_RUN, 'b.log': SAMPLE }),
    });
    editor = await startEditor({ folder });
    page = editor.page;
  });

  after(() => editor?.stop());

  it("opens from the Explorer, and leads to an incident's lines and to an entry, also after a reload", async () => {
    await editor.chooseFromMenu(editor.explorerItem('bundle.tar.gz'), 'Analyse Logs Together');
    await editor.waitForFile('bundle (merged).log');
    await editor.verdict('bundle.tar.gz (2 logs)').waitFor();
    await row(/^webhooks\.log/).click();
    await editor.waitForFile('webhooks (window 1).log');
    await shownLine('policy.example.com').waitFor();

    await row('etcd stalled').click();
    await editor.waitForFile('kube-apiserver (window 1).log');
    await shownLine(/^\s*179\b.*Trace\[/).waitFor();

    await editor.reload();
    await editor.waitForFile('kube-apiserver (window 1).log');
    await shownLine(/Trace\[/).waitFor();
    await editor.verdict('bundle.tar.gz (2 logs)').waitFor();
    assert.equal(await page.locator('.notification-toast .codicon-error').count(), 0);
  });

  it('is offered for analysis when its tab opens', async () => {
    await editor.closeAll();
    await editor.runCommand('View: Show Explorer');
    await editor.explorerItem('must-gather.zip').click();
    await page.getByRole('button', { name: 'Analyse from Disk' }).click();
    await editor.verdict('must-gather.zip (2 logs)').waitFor();
    assert.match(await row('etcd stalled').innerText(), /3\.0 s/);
  });
});
