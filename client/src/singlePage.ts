import { window, type Disposable, type Uri, type ViewColumn, type WebviewPanel } from 'vscode';
import type { ActiveLog } from './activeLog';
import { reportingErrors } from './errorMessages';
import { iconOf, loadPage, pageOptions } from './webviewPage';

interface PageDefinition<Message, State> {
  viewType: string;
  /** Its folder in `client/webview`. */
  name: string;
  title: string;
  receive: (message: Message) => Promise<void>;
  /** Called when the panel is back after a reload, with what its page had stored. */
  restore: (state: State) => Promise<void>;
}

/** A page of which there is at most one, and which survives a reload of the window. */
export class SinglePage<Message, State> implements Disposable {
  readonly #activeLog: ActiveLog;
  readonly #extension: Uri;
  readonly #definition: PageDefinition<Message, State>;
  readonly #serializer: Disposable;
  #panel?: WebviewPanel;

  constructor(activeLog: ActiveLog, extension: Uri, definition: PageDefinition<Message, State>) {
    this.#activeLog = activeLog;
    this.#extension = extension;
    this.#definition = definition;
    this.#serializer = window.registerWebviewPanelSerializer(definition.viewType, {
      deserializeWebviewPanel: (panel: WebviewPanel, state?: State): Promise<void> => {
        // A tab is restored only when it is first shown, and by then there may be a newer page.
        if (this.#panel || !state) panel.dispose();
        else {
          this.#connect(panel);
          void reportingErrors(definition.restore)(state);
        }
        return Promise.resolve();
      },
    });
  }

  get panel(): WebviewPanel | undefined {
    return this.#panel;
  }

  open(viewColumn: ViewColumn, preserveFocus: boolean): void {
    const { viewType, title } = this.#definition;
    this.#connect(
      window.createWebviewPanel(viewType, title, { viewColumn, preserveFocus }, pageOptions(this.#extension)),
    );
  }

  /** Sends a message to the page, if it is open. `logUri` is the log that the page is about from now on. */
  post(message: unknown, logUri?: string): void {
    if (!this.#panel) return;
    if (logUri) this.#activeLog.setPage(this.#panel, logUri);
    void this.#panel.webview.postMessage(message);
  }

  dispose(): void {
    this.#serializer.dispose();
  }

  #connect(panel: WebviewPanel): void {
    const { name, title, receive } = this.#definition;
    this.#panel = panel;
    panel.iconPath = iconOf(this.#extension);
    panel.onDidDispose(() => (this.#panel = undefined));
    panel.webview.onDidReceiveMessage(reportingErrors(receive));
    loadPage(panel.webview, this.#extension, name, title);
  }
}
