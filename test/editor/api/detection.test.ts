import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually.mjs';
import { open, recognised, withSetting } from '../support/host';
import { ACCESS_LOG, exported, FLATTENED, SAMPLE } from '../support/logs';

let controls = 0;

/** Documents are examined in order, so once a later log is recognised, this one has had its turn. */
async function assertStays(document, language) {
  await recognised(await open(`control-${controls++}.txt`, SAMPLE));
  assert.equal(document.languageId, language);
}

describe('language detection', () => {
  for (const name of ['a.log', 'a.txt', 'apiserver.INFO', 'a.log.1', 'a.log.20261225-085405']) {
    it(`recognises ${name} by its content`, async () => recognised(await open(name, SAMPLE)));
  }

  it('recognises a flattened log, whose restored view then takes its place', async () => {
    await recognised(await open('one-line.log', FLATTENED));
    await eventually(() => {
      const { uri, languageId } = vscode.window.activeTextEditor.document;
      assert.deepEqual([uri.path, languageId], ['/one-line (restored).log', 'k8s-klog']);
    });
  });

  it('recognises a log pasted into an untitled file', async () => {
    const editor = await vscode.window.showTextDocument(await vscode.workspace.openTextDocument());
    assert.equal(editor.document.languageId, 'plaintext');
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), SAMPLE));
    await recognised(editor.document);
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  });

  for (const name of ['gke-pretty.json', 'gke.yaml', 'gke-csv-header-split.csv']) {
    it(`recognises the export ${name}`, async () => recognised(await open(name, exported(name))));
  }

  it('leaves other logs, source code and Markdown alone', async () => {
    await assertStays(await open('access.log', ACCESS_LOG), 'log');
    await assertStays(await open('main.go', SAMPLE), 'go');
    await assertStays(await open('notes.md', SAMPLE), 'markdown');
  });

  it('keeps a language that the user picked', async () => {
    const document = await open('picked.log', SAMPLE);
    await recognised(document);
    await vscode.languages.setTextDocumentLanguage(document, 'log');
    await assertStays(document, 'log');
  });

  it("keeps a language from the user's file associations", () =>
    withSetting('files.associations', { '*.mine': 'log' }, async () => {
      await assertStays(await open('a.mine', SAMPLE), 'log');
    }));

  it('can be turned off and on', async () => {
    let document;
    await withSetting('klogAnalyzer.detectByContent', false, async () => {
      document = await open('off.log', SAMPLE);
      await recognised(await open('kube-apiserver-1.log', SAMPLE));
      assert.equal(document.languageId, 'log');
    });
    await recognised(document);
  });
});
