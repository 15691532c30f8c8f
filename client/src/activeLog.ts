import { commands, Disposable, EventEmitter, TabInputText, TabInputTextDiff, Uri, window, workspace } from 'vscode';
import type { AnalysedParams } from '../../server/src/protocol/server/messages';
import type { Server } from './server';

/** The log that the incident list and the status bar show: the log last looked at, while it is open or pinned. */
export class ActiveLog implements Disposable {
  readonly #changed = new EventEmitter<void>();
  readonly #server: Server;
  readonly #subscriptions: Disposable;
  #current: AnalysedParams | undefined;

  /** Fires when another log becomes active, and when the active log has new results. */
  readonly onDidChange = this.#changed.event;

  constructor(server: Server) {
    this.#server = server;
    const activeUri = (): string | undefined => window.activeTextEditor?.document.uri.toString();
    const followActiveTab = (): void => {
      // A very large file has a tab, but no editor that an extension can see.
      const input = window.tabGroups.activeTabGroup.activeTab?.input;
      const uri = window.activeTextEditor?.document.uri ?? (input instanceof TabInputText ? input.uri : undefined);
      const analysis = uri && server.analysisOf(uri);
      if (analysis && analysis.sessionUri !== this.#current?.sessionUri) this.show(analysis);
    };
    const leaveIfClosed = (): void => this.leaveIfClosed();
    this.#subscriptions = Disposable.from(
      this.#changed,
      window.onDidChangeActiveTextEditor(followActiveTab),
      server.on('klog/analysed', (analysis) => {
        const shouldShow = this.#current ? analysis.sessionUri === this.#current.sessionUri : isStillShown(analysis);
        if (shouldShow || analysis.uri === activeUri()) this.show(analysis);
        // When a set is unpinned, each of its open files gets results as a session of its own.
        else if (this.#current?.isSet) this.leaveIfClosed();
      }),
      server.onDidFail(() => this.show(undefined)),
      // No single event says that a log was closed: a document can stay open for minutes after its tab has closed, and
      // a change of language closes the document while its tab stays.
      window.tabGroups.onDidChangeTabs(leaveIfClosed),
      window.onDidChangeVisibleTextEditors(leaveIfClosed),
      workspace.onDidCloseTextDocument(leaveIfClosed),
    );
  }

  get current(): AnalysedParams | undefined {
    return this.#current;
  }

  /** If the active log is neither pinned nor in any tab, switches to another open log or to none. */
  leaveIfClosed(): void {
    const sessionUri = this.#current?.sessionUri;
    if (sessionUri === undefined || this.#server.analysisOf(Uri.parse(sessionUri))?.isPinned) return;
    const open = shownUris().flatMap((uri) => this.#server.analysisOf(uri) ?? []);
    if (!open.some((analysis) => analysis.sessionUri === sessionUri)) this.show(open.at(0));
  }

  show(analysis: AnalysedParams | undefined): void {
    this.#current = analysis;
    void commands.executeCommand('setContext', 'klogAnalyzer.hasLog', analysis !== undefined);
    void commands.executeCommand('setContext', 'klogAnalyzer.isHeld', analysis?.isPinned === true);
    void commands.executeCommand('setContext', 'klogAnalyzer.isSet', analysis?.isSet === true);
    this.#changed.fire();
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }
}

/** Whether a log is pinned or has an editor or a tab. Results also arrive for a document whose tab has closed. */
function isStillShown({ uri, isPinned }: AnalysedParams): boolean {
  return isPinned || shownUris().some((shown) => shown.toString() === uri);
}

/** The documents that have an editor or a tab, the most prominent first. */
function shownUris(): Uri[] {
  const editors = [window.activeTextEditor, ...window.visibleTextEditors].flatMap(
    (editor) => editor?.document.uri ?? [],
  );
  const tabs = window.tabGroups.all
    .flatMap((group) => group.tabs)
    .flatMap(({ input }) => {
      if (input instanceof TabInputTextDiff) return [input.modified, input.original];
      return input instanceof TabInputText ? [input.uri] : [];
    });
  return [...editors, ...tabs];
}
