import { ViewColumn, type Disposable, type Uri } from 'vscode';
import type { ComparedRuns, FromComparePage, ToComparePage } from '../../../server/src/protocol/webview/comparePage';
import type { ActiveLog } from '../activeLog';
import { revealRecord } from '../navigation/reveal';
import type { Server } from '../server';
import { SinglePage } from '../singlePage';

/** Shows how a bad run differs from a good run. Each comparison reuses the same panel. */
export class ComparePanel implements Disposable {
  readonly #server: Server;
  readonly #page: SinglePage<FromComparePage, ComparedRuns>;
  #shown?: ToComparePage;

  constructor(server: Server, activeLog: ActiveLog, extension: Uri) {
    this.#server = server;
    this.#page = new SinglePage(activeLog, extension, {
      viewType: 'klogAnalyzer.comparison',
      name: 'compare',
      title: 'Comparison',
      receive: (message): Promise<void> => this.#receive(message),
      restore: (runs): Promise<void> => this.#restore(runs),
    });
  }

  async compare(runs: ComparedRuns): Promise<void> {
    const shown = await this.#request(runs);
    if (!shown) return;
    if (this.#page.panel) this.#page.panel.reveal();
    else this.#page.open(ViewColumn.Two, false);
    this.#show(shown);
  }

  dispose(): void {
    this.#page.dispose();
  }

  /** Compares again. If that fails or is cancelled, there is nothing to keep the page for. */
  async #restore(runs: ComparedRuns): Promise<void> {
    try {
      const shown = await this.#request(runs);
      if (shown) this.#show(shown);
    } finally {
      if (!this.#shown) this.#page.panel?.dispose();
    }
  }

  async #request(runs: ComparedRuns): Promise<ToComparePage | undefined> {
    const comparison = await this.#server.requestWithProgress('Comparing the runs', 'klog/compare', runs);
    return comparison && { runs, comparison };
  }

  #show(shown: ToComparePage): void {
    this.#shown = shown;
    this.#page.post(shown, shown.runs.bad);
  }

  async #receive(message: FromComparePage): Promise<void> {
    if (!this.#shown) return;
    const { runs } = this.#shown;
    if (message.type === 'ready') this.#show(this.#shown);
    else if (message.type === 'swap') await this.compare({ good: runs.bad, bad: runs.good });
    else await revealRecord(this.#server, message.link);
  }
}
