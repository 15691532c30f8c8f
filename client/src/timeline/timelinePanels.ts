import { commands, Uri, ViewColumn, window, type Disposable, type WebviewPanel } from 'vscode';
import type { ActiveLog } from '../activeLog';
import { isLink } from '../convert';
import type { Server } from '../server';
import { sessionUriOf } from '../tabs';
import { iconOf, pageOptions } from '../webviewPage';
import { TimelineHost } from './timelineHost';

const PANEL_TYPE = 'klogAnalyzer.timeline';

/** The open timelines. Each session has at most one, which its logs and views share. */
export class TimelinePanels implements Disposable {
  readonly #server: Server;
  readonly #activeLog: ActiveLog;
  readonly #extension: Uri;
  /** By session URI. */
  readonly #hosts = new Map<string, TimelineHost>();
  readonly #serializer: Disposable;
  #lastShow: Promise<unknown> = Promise.resolve();

  constructor(server: Server, activeLog: ActiveLog, extension: Uri) {
    this.#server = server;
    this.#activeLog = activeLog;
    this.#extension = extension;
    this.#serializer = window.registerWebviewPanelSerializer(PANEL_TYPE, {
      // The page stores its session's URI as `root`.
      deserializeWebviewPanel: (panel: WebviewPanel, state?: { root?: string }): Promise<void> => {
        if (state?.root && !this.#hosts.has(state.root)) this.#connect(panel, state.root);
        else panel.dispose();
        return Promise.resolve();
      },
    });
  }

  /** Shows the timeline of the log that `argument` (a record link or a Uri) names, or else that of the active log. */
  show(argument?: unknown): Promise<void> {
    // Calls wait for each other: opening takes a moment, during which a second call would open a second panel.
    const shown = this.#lastShow.then(() => this.#showNow(argument));
    this.#lastShow = shown.catch(() => undefined);
    return shown;
  }

  dispose(): void {
    this.#serializer.dispose();
  }

  async #showNow(argument: unknown): Promise<void> {
    const sessionUri = await this.#sessionUriFor(argument);
    if (!sessionUri) return void window.showInformationMessage('Open a Kubernetes log to see its timeline.');
    const existing = this.#hosts.get(sessionUri);
    existing?.panel.reveal();
    const host = existing ?? (await this.#open(sessionUri));
    if (isLink(argument)) host.focusOn(argument);
  }

  async #sessionUriFor(argument: unknown): Promise<string | undefined> {
    const uri = isLink(argument) ? Uri.parse(argument.uri) : argument;
    if (!(uri instanceof Uri)) return (await this.#activeLog.inFront())?.sessionUri;
    return this.#server.analysisOf(uri)?.sessionUri ?? sessionUriOf(uri);
  }

  /** A timeline is wide, so it opens below the log, or in the editor group of the timelines that are already open. */
  async #open(sessionUri: string): Promise<TimelineHost> {
    const column = [...this.#hosts.values()].at(0)?.panel.viewColumn;
    if (column === undefined) await commands.executeCommand('workbench.action.newGroupBelow');
    const options = pageOptions(this.#extension);
    const panel = window.createWebviewPanel(PANEL_TYPE, 'Timeline', column ?? ViewColumn.Active, options);
    return this.#connect(panel, sessionUri);
  }

  #connect(panel: WebviewPanel, sessionUri: string): TimelineHost {
    const host = new TimelineHost(this.#server, panel, sessionUri, this.#extension);
    panel.iconPath = iconOf(this.#extension);
    this.#hosts.set(sessionUri, host);
    this.#activeLog.setPage(panel, sessionUri);
    panel.onDidDispose(() => this.#hosts.delete(sessionUri));
    return host;
  }
}
