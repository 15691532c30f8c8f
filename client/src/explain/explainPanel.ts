import { commands, Disposable, env, ViewColumn, window, type Uri, type WebviewPanel } from 'vscode';
import type { RecordLink } from '../../../server/src/protocol/common';
import { LANGUAGE_ID } from '../../../server/src/protocol/names';
import type { ClientCommands, Requests } from '../../../server/src/protocol/server/messages';
import type { FromExplainPage, ToExplainPage } from '../../../server/src/protocol/webview/explainPage';
import { isLink, toProtocolPosition } from '../convert';
import { reportingErrors } from '../logCommand';
import type { Server } from '../server';
import { iconOf, loadPage, pageOptions } from '../webviewPage';

export const EXPLAIN = 'klogAnalyzer.explain' satisfies keyof ClientCommands;

type ExplainTarget = Requests['klog/explain']['params'];

/** "Explain this error": one panel beside the log, which each explanation takes over. */
export function registerExplain(
  server: Server,
  extension: Uri,
  reveal: (link: RecordLink) => Promise<void>,
): Disposable {
  let panel: WebviewPanel | undefined;
  let shown: ToExplainPage | undefined;
  let latest: ExplainTarget | undefined;

  async function onMessage(message: FromExplainPage): Promise<void> {
    // A hidden page is unloaded, and asks again when it comes back.
    if (message.type === 'ready') await panel?.webview.postMessage(shown);
    else if (message.type === 'copy') await env.clipboard.writeText(message.text);
    else await reveal(message.link);
  }

  function show(message: ToExplainPage, takesFocus: boolean = false): void {
    shown = message;
    if (panel) {
      panel.reveal(panel.viewColumn === window.activeTextEditor?.viewColumn ? ViewColumn.Beside : undefined, true);
      void panel.webview.postMessage(message);
      return;
    }
    const beside = { viewColumn: ViewColumn.Beside, preserveFocus: !takesFocus };
    panel = window.createWebviewPanel('klogAnalyzer.explanation', 'Explanation', beside, pageOptions(extension));
    panel.iconPath = iconOf(extension);
    panel.onDidDispose(() => (panel = undefined));
    panel.webview.onDidReceiveMessage(reportingErrors(onMessage));
    loadPage(panel.webview, extension, 'explain', 'Explanation');
  }

  async function explain(argument?: unknown): Promise<void> {
    const target = (latest = isLink(argument) ? argument : cursor());
    try {
      const explanation = target && (await server.request('klog/explain', target));
      // Keys that were meant for the timeline must not end up in the log, so the panel then takes the focus.
      const hasMovedFocus = explanation && !panel ? await focusLog() : false;
      if (target !== latest) return;
      if (explanation) show({ type: 'show', explanation }, hasMovedFocus);
      else void window.showInformationMessage('Put the cursor on a record of a Kubernetes log to have it explained.');
    } catch (error) {
      show({ type: 'failed', message: (error as Error).message });
    }
  }

  return Disposable.from(commands.registerCommand(EXPLAIN, explain), { dispose: () => panel?.dispose() });
}

function cursor(): ExplainTarget | undefined {
  const editor = window.activeTextEditor;
  if (editor?.document.languageId !== LANGUAGE_ID) return undefined;
  return { uri: editor.document.uri.toString(), at: toProtocolPosition(editor.selection.active) };
}

/** A new panel opens beside what has the focus, and beside the timeline it would halve that. */
async function focusLog(): Promise<boolean> {
  if (window.activeTextEditor) return false;
  const log = window.visibleTextEditors.find(({ document }) => document.languageId === LANGUAGE_ID);
  if (!log?.viewColumn) return false;
  await window.showTextDocument(log.document, log.viewColumn);
  return true;
}
