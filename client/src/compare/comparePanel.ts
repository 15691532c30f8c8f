import { ProgressLocation, ViewColumn, window, type Disposable, type Uri, type WebviewPanel } from 'vscode';
import type { RunComparison } from '../../../server/src/protocol/server/comparison';
import type { Requests } from '../../../server/src/protocol/server/messages';
import type { FromComparePage } from '../../../server/src/protocol/webview/comparePage';
import { reportingErrors } from '../errorMessages';
import { revealRecord } from '../navigation/reveal';
import type { Server } from '../server';
import { iconOf, loadPage, pageOptions } from '../webviewPage';

/** The session URIs of the good and the bad run. */
type Runs = Requests['klog/compare']['params'];

/** Shows how a bad run differs from a good run. Each comparison reuses the same panel. */
export class ComparePanel implements Disposable {
  readonly #server: Server;
  readonly #extension: Uri;
  #panel?: WebviewPanel;
  #shown?: { runs: Runs; comparison: RunComparison };

  constructor(server: Server, extension: Uri) {
    this.#server = server;
    this.#extension = extension;
  }

  async compare(runs: Runs): Promise<void> {
    const options = { location: ProgressLocation.Notification, title: 'Comparing the runs', cancellable: true };
    const comparison = await window.withProgress(options, (_, token) =>
      this.#server.requestUnlessCancelled('klog/compare', runs, token),
    );
    if (!comparison) return;
    this.#shown = { runs, comparison };
    if (!this.#panel) return this.#open();
    this.#panel.reveal();
    void this.#panel.webview.postMessage(comparison);
  }

  dispose(): void {
    this.#panel?.dispose();
  }

  #open(): void {
    const options = pageOptions(this.#extension);
    const panel = window.createWebviewPanel('klogAnalyzer.comparison', 'Comparison', ViewColumn.Two, options);
    this.#panel = panel;
    panel.iconPath = iconOf(this.#extension);
    panel.onDidDispose(() => (this.#panel = undefined));
    panel.webview.onDidReceiveMessage(reportingErrors((message: FromComparePage) => this.#receive(message)));
    loadPage(panel.webview, this.#extension, 'compare', 'Comparison');
  }

  async #receive(message: FromComparePage): Promise<void> {
    if (!this.#shown) return;
    const { runs, comparison } = this.#shown;
    if (message.type === 'ready') await this.#panel?.webview.postMessage(comparison);
    else if (message.type === 'swap') await this.compare({ good: runs.bad, bad: runs.good });
    else await revealRecord(this.#server, message.link);
  }
}
