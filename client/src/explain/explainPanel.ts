import { env, ViewColumn, window, type Disposable, type Uri, type WebviewPanel } from 'vscode';
import type { RecordTarget } from '../../../server/src/protocol/common';
import type { FromExplainPage, ToExplainPage } from '../../../server/src/protocol/webview/explainPage';
import { isLink } from '../convert';
import { activeLogEditor, cursorOf, isLog } from '../editors';
import { reportingErrors } from '../errorMessages';
import { revealRecord } from '../navigation/reveal';
import type { Server } from '../server';
import { iconOf, loadPage, pageOptions } from '../webviewPage';

/** "Explain this error": a panel beside the log. Each explanation replaces the previous one. */
export class ExplainPanel implements Disposable {
  readonly #server: Server;
  readonly #extension: Uri;
  #panel?: WebviewPanel;
  #shown?: ToExplainPage;
  /** The record that was asked about last. An answer about any other record is out of date. */
  #latest?: RecordTarget;

  constructor(server: Server, extension: Uri) {
    this.#server = server;
    this.#extension = extension;
  }

  /** Explains the record that `argument` links to, or else the record at the cursor. */
  async explain(argument?: unknown): Promise<void> {
    const editor = activeLogEditor();
    const target = (this.#latest = isLink(argument) ? argument : editor && cursorOf(editor));
    try {
      const explanation = target && (await this.#server.request('klog/explain', target));
      // If `focusLog` moves the focus from the timeline to the log, the new panel then takes the focus. Otherwise keys
      // meant for the timeline would be typed into the log.
      const hasMovedFocus = explanation && !this.#panel ? await focusLog() : false;
      if (target !== this.#latest) return;
      if (explanation) this.#show({ type: 'show', explanation }, hasMovedFocus);
      else void window.showInformationMessage('Put the cursor on a record of a Kubernetes log to have it explained.');
    } catch (error) {
      this.#show({ type: 'failed', message: (error as Error).message });
    }
  }

  dispose(): void {
    this.#panel?.dispose();
  }

  #show(message: ToExplainPage, takesFocus: boolean = false): void {
    this.#shown = message;
    const panel = this.#panel;
    if (!panel) return this.#open(takesFocus);
    panel.reveal(panel.viewColumn === window.activeTextEditor?.viewColumn ? ViewColumn.Beside : undefined, true);
    void panel.webview.postMessage(message);
  }

  #open(takesFocus: boolean): void {
    const beside = { viewColumn: ViewColumn.Beside, preserveFocus: !takesFocus };
    const options = pageOptions(this.#extension);
    const panel = window.createWebviewPanel('klogAnalyzer.explanation', 'Explanation', beside, options);
    this.#panel = panel;
    panel.iconPath = iconOf(this.#extension);
    panel.onDidDispose(() => (this.#panel = undefined));
    panel.webview.onDidReceiveMessage(reportingErrors((message: FromExplainPage) => this.#receive(message)));
    loadPage(panel.webview, this.#extension, 'explain', 'Explanation');
  }

  async #receive(message: FromExplainPage): Promise<void> {
    // VS Code unloads a hidden page, so `ready` arrives again each time that the page is shown.
    if (message.type === 'ready') await this.#panel?.webview.postMessage(this.#shown);
    else if (message.type === 'copy') await env.clipboard.writeText(message.text);
    else await revealRecord(this.#server, message.link);
  }
}

/**
 * If no editor has the focus, focuses a visible log and returns true. This is needed because a new panel opens beside
 * whatever has the focus, and beside the timeline it would take half of the timeline's width.
 */
async function focusLog(): Promise<boolean> {
  if (window.activeTextEditor) return false;
  const log = window.visibleTextEditors.find(({ document }) => isLog(document));
  if (!log?.viewColumn) return false;
  await window.showTextDocument(log.document, log.viewColumn);
  return true;
}
