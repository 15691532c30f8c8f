import { commands, Disposable, Uri, window, type TextEditorSelectionChangeEvent, type WebviewPanel } from 'vscode';
import type { RecordLink } from '../../../server/src/protocol/common';
import type { FromTimelinePage, TimelineCall, ToTimelinePage } from '../../../server/src/protocol/webview/timelinePage';
import { toProtocolPosition } from '../convert';
import { showFiltered } from '../filter/filterCommands';
import { openLog, previewPlace, revealPlace } from '../navigation/reveal';
import type { Server } from '../server';
import { loadPage } from '../webviewPage';

const CURSOR_DEBOUNCE_MS = 80;

export function timelineTitle(name: string): string {
  return `Timeline: ${name}`;
}

/** Connects one timeline page to the server and to the editors that show its log. */
export class TimelineHost {
  readonly panel: WebviewPanel;
  readonly #server: Server;
  readonly #sessionUri: string;
  /** VS Code unloads a hidden page. The page sends `ready` each time that it has loaded. */
  #isReady = false;
  #isDisposed = false;
  #pendingFocus: RecordLink | undefined;
  #cursorTimer: NodeJS.Timeout | undefined;

  constructor(server: Server, panel: WebviewPanel, sessionUri: string, extension: Uri) {
    this.panel = panel;
    this.#server = server;
    this.#sessionUri = sessionUri;
    const subscriptions = Disposable.from(
      panel.webview.onDidReceiveMessage((message: FromTimelinePage) => this.#receive(message)),
      panel.onDidChangeViewState(() => (this.#isReady &&= panel.visible)),
      server.on('klog/analysed', (analysis) => analysis.sessionUri === sessionUri && this.#send({ type: 'changed' })),
      server.onDidFail((reason) => this.#send({ type: 'failed', message: `${reason} Run "Klog: Restart Server".` })),
      window.onDidChangeTextEditorSelection((event) => this.#followCursor(event)),
    );
    panel.onDidDispose(() => {
      this.#isDisposed = true;
      subscriptions.dispose();
    });
    loadPage(panel.webview, extension, 'timeline', 'Timeline');
  }

  /** Zooms to a record's incident and selects the record, as soon as the page is ready. */
  focusOn(link: RecordLink): void {
    if (this.#isReady) this.#send({ type: 'focus', link });
    else this.#pendingFocus = link;
  }

  #send(message: ToTimelinePage): void {
    if (!this.#isDisposed) void this.panel.webview.postMessage(message);
  }

  async #receive(message: FromTimelinePage): Promise<void> {
    if (message.type === 'ready') {
      this.#isReady = true;
      this.#send({ type: 'open', sessionUri: this.#sessionUri, focus: this.#pendingFocus });
      this.#pendingFocus = undefined;
      return;
    }
    try {
      this.#send({ type: 'reply', id: message.id, result: await this.#answer(message) });
    } catch (error) {
      this.#send({ type: 'reply', id: message.id, error: (error as Error).message });
    }
  }

  async #answer(call: TimelineCall): Promise<unknown> {
    switch (call.method) {
      case 'klog/timelineSummary': {
        const summary = await this.#server.request(call.method, call.params);
        this.panel.title = timelineTitle(summary.name);
        return summary;
      }
      case 'klog/timelineRange':
      case 'klog/timelineDetail':
        return this.#server.request(call.method, call.params);
      case 'reveal': {
        const place = await this.#server.request('klog/place', call.params.link);
        return call.params.takeFocus ? revealPlace(place) : previewPlace(place);
      }
      case 'explain':
        return commands.executeCommand('klogAnalyzer.explain', call.params);
      case 'filter':
        return showFiltered(this.#server, this.#sessionUri, { criteria: [{ by: 'time', ...call.params }], context: 0 });
      case 'clients':
        return commands.executeCommand('klogAnalyzer.showClients', { uri: this.#sessionUri, period: call.params });
      case 'openLog': {
        const sessionUri = Uri.parse(this.#sessionUri);
        if (!this.#server.analysisOf(sessionUri)?.isPinned) {
          await openLog(sessionUri);
          return undefined;
        }
        const place = await this.#server.request('klog/window', { uri: this.#sessionUri, to: 'worst' });
        return place && previewPlace(place);
      }
    }
  }

  #followCursor({ textEditor, selections, kind }: TextEditorSelectionChangeEvent): void {
    const { uri } = textEditor.document;
    // A file that grows or is replaced on disk pushes the cursor along, which is not the user's choice.
    if (kind === undefined && !textEditor.document.isDirty) return;
    // If the timeline has the focus, the timeline itself moved the cursor, so there is nothing to follow.
    if (this.panel.active || this.#server.analysisOf(uri)?.sessionUri !== this.#sessionUri) return;
    clearTimeout(this.#cursorTimer);
    const at = toProtocolPosition(selections[0].active);
    this.#cursorTimer = setTimeout(() => this.#send({ type: 'cursor', uri: uri.toString(), at }), CURSOR_DEBOUNCE_MS);
  }
}
