import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually.mjs';
import { hoverText, kindsIn, openAnalysed, withSetting } from '../support/host';
import { lineOf, SAMPLE } from '../support/logs';

describe('an open log', () => {
  let log;
  const stall = () => vscode.languages.getDiagnostics(log.uri).find(({ message }) => /^etcd stalled/.test(message));

  before(async () => {
    log = await openAnalysed('analysis.log', SAMPLE);
  });

  it('has one diagnostic for a stall, with its other requests as related information', () => {
    assert.equal(stall().source, 'klog-analyzer');
    assert.equal(stall().severity, vscode.DiagnosticSeverity.Warning);
    assert.match(log.lineAt(stall().range.start.line).text, /Trace\[\d+\]: "/);
    assert.ok(stall().relatedInformation.length > 1);
    assert.ok(kindsIn(log).includes('webhook-slow'));
  });

  it('says on hover where the time of a trace went', async () => {
    const line = lineOf(SAMPLE, 'Trace[210174484]: "Update"');
    const position = new vscode.Position(line, log.lineAt(line).text.indexOf('Update'));
    assert.match(await hoverText(log, position), /inject\.sidecar\.example\.com/);
  });

  it('follows the slow threshold without a reload', async () => {
    await withSetting('klogAnalyzer.slowThresholdMs', 60_000, () =>
      eventually(() => assert.ok(!kindsIn(log).includes('webhook-slow'))),
    );
    await eventually(() => assert.ok(kindsIn(log).includes('webhook-slow')));
  });

  it("follows each kind's severity without a reload", () =>
    withSetting('klogAnalyzer.severity', { 'etcd-slow': 'error', 'webhook-slow': 'off' }, () =>
      eventually(() => {
        assert.equal(stall().severity, vscode.DiagnosticSeverity.Error);
        assert.ok(!kindsIn(log).includes('webhook-slow'));
      }),
    ));

  it('marks a message as routine by a quick fix', async () => {
    const noisy = await openAnalysed('marked.log', 'E1225 08:54:05.015193       1 shop.go:12] till 17 is open\n');
    const actions = await vscode.commands.executeCommand(
      'vscode.executeCodeActionProvider',
      noisy.uri,
      new vscode.Range(0, 5, 0, 5),
    );
    const { command } = actions.find(({ title }) => title === 'Treat messages like this as routine');
    await withSetting('klogAnalyzer.routineMessages', [], async () => {
      await vscode.commands.executeCommand(command.command, ...command.arguments);
      assert.deepEqual(vscode.workspace.getConfiguration('klogAnalyzer').get('routineMessages'), ['till … is open']);
      await eventually(() => assert.ok(!kindsIn(noisy).includes('other-error')));
    });
  });

  it('marks the selected line as routine, not the next one, where the cursor is', async () => {
    const error = (message) => `E1225 08:54:05.015193       1 shop.go:12] ${message}\n`;
    const log = await openAnalysed('selected.log', error('till 17 is open') + error('a basket was lost'));
    const editor = await vscode.window.showTextDocument(log);
    editor.selection = new vscode.Selection(0, 0, 1, 0);
    const actions = await vscode.commands.executeCommand('vscode.executeCodeActionProvider', log.uri, editor.selection);
    const { command } = actions.find(({ title }) => title === 'Treat messages like this as routine');
    await withSetting('klogAnalyzer.routineMessages', [], async () => {
      await vscode.commands.executeCommand(command.command, ...(command.arguments ?? []));
      assert.deepEqual(vscode.workspace.getConfiguration('klogAnalyzer').get('routineMessages'), ['till … is open']);
    });
  });

  it('drops an error that the user calls routine', async () => {
    const noisy = await openAnalysed('noisy.log', 'E1225 08:54:05.015193       1 shop.go:12] lost basket 17\n');
    assert.ok(kindsIn(noisy).includes('other-error'));
    await withSetting('klogAnalyzer.routineMessages', ['lost basket 3'], () =>
      eventually(() => assert.ok(!kindsIn(noisy).includes('other-error'))),
    );
  });

  it('is analysed again after a restart of the server', async () => {
    await vscode.commands.executeCommand('klogAnalyzer.restartServer');
    await eventually(async () => assert.match(await hoverText(log, new vscode.Position(0, 8)), /08:54/));
    await eventually(() => assert.ok(stall()));
  });
});
