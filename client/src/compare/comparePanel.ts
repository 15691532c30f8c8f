import { posix } from 'node:path';
import { commands, Disposable, ProgressLocation, Uri, ViewColumn, window, workspace, type WebviewPanel } from 'vscode';
import { LANGUAGE_ID, VIEW_SCHEME } from '../../../server/src/protocol/names';
import type { RunComparison } from '../../../server/src/protocol/server/comparison';
import type { Requests } from '../../../server/src/protocol/server/messages';
import type { FromComparePage } from '../../../server/src/protocol/webview/comparePage';
import type { ActiveLog } from '../activeLog';
import { reportingErrors } from '../logCommand';
import { revealRecord } from '../navigation/reveal';
import type { Server } from '../server';
import { iconOf, loadPage, pageOptions } from '../webviewPage';

type SessionUris = Requests['klog/compare']['params'];

/** Compares a good run with a bad one, in one reused panel. */
export function registerCompare(server: Server, activeLog: ActiveLog, extension: Uri): Disposable {
  let panel: WebviewPanel | undefined;
  let shown: { sessionUris: SessionUris; comparison: RunComparison } | undefined;

  async function onMessage(message: FromComparePage): Promise<void> {
    if (!shown) return;
    if (message.type === 'ready') await panel?.webview.postMessage(shown.comparison);
    else if (message.type === 'swap') await compare({ good: shown.sessionUris.bad, bad: shown.sessionUris.good });
    else await revealRecord(server, message.link);
  }

  async function compare(sessionUris: SessionUris): Promise<void> {
    const options = { location: ProgressLocation.Notification, title: 'Comparing the runs', cancellable: true };
    const comparison = await window.withProgress(options, (_, token) =>
      server.requestUnlessCancelled('klog/compare', sessionUris, token),
    );
    if (!comparison) return;
    shown = { sessionUris, comparison };
    if (panel) {
      panel.reveal();
      return void panel.webview.postMessage(comparison);
    }
    panel = window.createWebviewPanel('klogAnalyzer.comparison', 'Comparison', ViewColumn.Two, pageOptions(extension));
    panel.iconPath = iconOf(extension);
    panel.onDidDispose(() => (panel = undefined));
    panel.webview.onDidReceiveMessage(reportingErrors(onMessage));
    loadPage(panel.webview, extension, 'compare', 'Comparison');
  }

  async function compareActive(): Promise<void> {
    const bad = activeLog.current?.sessionUri;
    if (!bad) return void window.showInformationMessage("Open the bad run's log, then compare it with a good run.");
    const good = await askForGoodRun(bad);
    if (good) await compare({ good: good.toString(), bad });
  }

  async function compareSelected(_: unknown, selected: Uri[] = []): Promise<void> {
    if (selected.length !== 2) return void window.showInformationMessage('Select two logs or two folders to compare.');
    const good = await window.showQuickPick(selected.map(itemOf), { placeHolder: 'Which is the good run?' });
    const bad = selected.find((uri) => uri !== good?.uri);
    if (good && bad) await compare({ good: good.uri.toString(), bad: bad.toString() });
  }

  return Disposable.from(
    commands.registerCommand('klogAnalyzer.compare', reportingErrors(compareActive)),
    commands.registerCommand('klogAnalyzer.compareSelected', reportingErrors(compareSelected)),
    { dispose: () => panel?.dispose() },
  );
}

function itemOf(uri: Uri): { label: string; description: string; uri: Uri } {
  return { label: posix.basename(uri.path), description: workspace.asRelativePath(uri), uri };
}

async function askForGoodRun(bad: string): Promise<Uri | undefined> {
  const open = workspace.textDocuments.filter(
    ({ languageId, uri }) => languageId === LANGUAGE_ID && uri.scheme !== VIEW_SCHEME && uri.toString() !== bad,
  );
  const browse = [
    { label: 'Choose a file...', isFolder: false },
    { label: 'Choose a folder...', isFolder: true },
  ];
  const choice = await window.showQuickPick([...open.map(({ uri }) => itemOf(uri)), ...browse], {
    placeHolder: 'The good run to compare this log with',
  });
  if (!choice || 'uri' in choice) return choice?.uri;
  return (
    await window.showOpenDialog({
      title: 'The good run',
      canSelectFiles: !choice.isFolder,
      canSelectFolders: choice.isFolder,
    })
  )?.[0];
}
