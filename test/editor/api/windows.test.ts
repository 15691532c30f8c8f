import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually.mjs';
import { inWorkspace, recognised } from '../support/host';
import { webhookFailure } from '../support/logs';

const ONE_WINDOW = 'I1225 08:54:05.015193   30577 worker.go:148] Synced the queue\n'.repeat(20_000);
const FAILURE = webhookFailure('hook.example.com', '1225 08:55:00');

// A window is on the screen a moment before it gets the klog language. These tests hold it in that state.
describe('a window that does not have the klog language yet', () => {
  const log = inWorkspace('paged.log');
  const isInWindow = (number) =>
    eventually(() => assert.equal(vscode.window.activeTextEditor.document.uri.path, `/paged (window ${number}).log`));

  before(async () => {
    await vscode.workspace.fs.writeFile(log, Buffer.from(ONE_WINDOW + FAILURE + ONE_WINDOW));
  });

  beforeEach(async () => {
    await vscode.commands.executeCommand('klogAnalyzer.analyseFromDisk', log);
    await isInWindow(2);
    const { document } = vscode.window.activeTextEditor;
    await recognised(document);
    await vscode.languages.setTextDocumentLanguage(document, 'log');
  });

  afterEach(() => vscode.commands.executeCommand('klogAnalyzer.closeLog'));

  it('pages on', async () => {
    await vscode.commands.executeCommand('klogAnalyzer.nextWindow');
    await isInWindow(3);
  });

  it('pages back', async () => {
    await vscode.commands.executeCommand('klogAnalyzer.previousWindow');
    await isInWindow(1);
  });

  it('steps to an incident', async () => {
    await vscode.commands.executeCommand('cursorTop');
    await vscode.commands.executeCommand('klogAnalyzer.nextIncident');
    await eventually(() => {
      const { document, selection } = vscode.window.activeTextEditor;
      assert.match(document.lineAt(selection.active.line).text, /Failed calling webhook/);
    });
  });
});
