import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually.mjs';
import { hoverText, inWorkspace, kindsIn, openAnalysed } from '../support/host';
import { FLATTENED, lineOf, SAMPLE } from '../support/logs';

const HEADER = 'Trace[210174484]: "Update"';
const read = async (uri) => Buffer.from(await vscode.workspace.fs.readFile(uri)).toString();
const words = (text) => text.trim().replace(/ +/g, ' ');

describe('the restored view', () => {
  let log, editor, view;

  // The tests start from the file, which the view would otherwise replace.
  const restoreByItself = (value) =>
    vscode.workspace
      .getConfiguration('klogAnalyzer')
      .update('showFlattenedNotice', value, vscode.ConfigurationTarget.Global);

  after(() => restoreByItself(undefined));

  before(async () => {
    await restoreByItself(false);
    log = await openAnalysed('flat.log', FLATTENED);
    const at = { line: 0, character: FLATTENED.indexOf(HEADER) };
    await vscode.commands.executeCommand('klogAnalyzer.openRestoredView', log.uri.toString(), at);
    editor = vscode.window.activeTextEditor;
    view = editor.document;
  });

  it('has the lines of the log before it was flattened', () => {
    assert.equal(view.uri.scheme, 'klog-view');
    assert.equal(view.languageId, 'k8s-klog');
    assert.equal(words(view.getText()), words(SAMPLE));
  });

  it('opens on the record that was asked for', () => {
    assert.equal(editor.selection.active.line, lineOf(SAMPLE, HEADER));
  });

  it("has hover and folds, and its log's problems", async () => {
    const line = lineOf(SAMPLE, HEADER);
    const position = new vscode.Position(line, view.lineAt(line).text.indexOf('Update'));
    await eventually(async () => assert.match(await hoverText(view, position), /inject\.sidecar\.example\.com/));
    const folds = await vscode.commands.executeCommand('vscode.executeFoldingRangeProvider', view.uri);
    assert.ok(folds.some(({ start }) => start === line));
    await eventually(() => assert.deepEqual([kindsIn(view)[0], kindsIn(log)], ['etcd-slow', []]));
  });

  it('follows an edit of its log', async () => {
    const edited = await openAnalysed('edited.log', FLATTENED);
    await vscode.commands.executeCommand('klogAnalyzer.openRestoredView', edited.uri);
    const { document } = vscode.window.activeTextEditor;
    const record = 'I1225 09:00:00.000000 1 late.go:1] größer';
    const edit = new vscode.WorkspaceEdit();
    edit.insert(edited.uri, edited.positionAt(FLATTENED.length), ` ${record}`);
    await vscode.workspace.applyEdit(edit);
    await eventually(() => assert.ok(document.getText().split('\n').includes(record)));
    await edited.save();
  });

  it('is saved as a new file', async () => {
    await vscode.commands.executeCommand('klogAnalyzer.saveRestoredView', view.uri, inWorkspace('saved.log'));
    assert.equal(await read(inWorkspace('saved.log')), view.getText());
  });

  it('is never saved over the original', async () => {
    await vscode.commands.executeCommand('klogAnalyzer.saveRestoredView', view.uri, log.uri);
    assert.equal(await read(log.uri), FLATTENED);
  });
});
