import {
  CodeLensRefreshRequest,
  FoldingRangeRefreshRequest,
  ResponseError,
  type Diagnostic,
} from 'vscode-languageserver';
import { isViewUri, rootOf, windowAt } from '../render/views/viewUri';
import { UnreadableLogError } from '../source/source';
import type { Context } from './context';
import { diagnosticsOf, failureDiagnostic } from './features/diagnostics';
import { fileShowing } from './places';
import { summaryOf } from './summary';

/** How long edits are gathered after a result. One that comes after a longer quiet is answered at once. */
const REST_MS = 150;

/** Tells the client of new results: after a document opened, after an edit, and after a change of settings. */
export class Publisher {
  readonly #context: Context;
  readonly #timers = new Map<string, NodeJS.Timeout>();
  readonly #running = new Set<string>();
  readonly #staleViews = new Set<string>();
  #restUntil = 0;

  constructor(context: Context) {
    this.#context = context;
  }

  start(): void {
    const { workspace, settings } = this.#context;
    workspace.documents.onDidOpen(({ document }) => this.#schedule(document.uri, 0));
    workspace.documents.onDidChangeContent(({ document }) => this.#schedule(document.uri, this.#restLeft));
    workspace.documents.onDidClose(({ document: { uri } }) => {
      this.#forget(uri);
      if (workspace.isHeld(uri)) this.#schedule(uri, REST_MS);
    });
    workspace.onReleased(({ root, members }) => {
      for (const uri of [root, ...workspace.viewsOf(root)]) this.#forget(uri);
      for (const uri of members) this.#schedule(uri, 0);
      if (members.length > 0) this.#askForRefresh();
    });
    workspace.onTextChanged((uri) => {
      if (workspace.isHeld(uri)) this.#schedule(uri, this.#restLeft);
      for (const member of workspace.openMembersOf(uri)) this.#schedule(member, this.#restLeft);
      for (const view of workspace.viewsOf(uri)) {
        this.#staleViews.add(view);
        this.#schedule(view, this.#restLeft);
      }
    });
    settings.onChanged(() => {
      for (const uri of workspace.watched) this.#schedule(uri, 0);
      this.#askForRefresh();
    });
  }

  get #restLeft(): number {
    return Math.max(0, this.#restUntil - performance.now());
  }

  #forget(uri: string): void {
    clearTimeout(this.#timers.get(uri));
    this.#timers.delete(uri);
    this.#staleViews.delete(uri);
    if (!isViewUri(uri) || windowAt(uri)) this.#sendDiagnostics(uri, []);
  }

  #schedule(uri: string, delay: number): void {
    if (this.#timers.has(uri)) return;
    const publish = (): void => {
      this.#timers.delete(uri);
      // One that is under way waits for the newest text anyway.
      if (!this.#running.has(uri)) void this.#publish(uri);
    };
    this.#timers.set(uri, setTimeout(publish, delay));
  }

  async #publish(uri: string): Promise<void> {
    const { workspace, client } = this.#context;
    this.#running.add(uri);
    try {
      if (this.#staleViews.delete(uri)) client.notify('klog/viewChanged', { uri });
      const document = isViewUri(uri)
        ? await workspace.document(uri)
        : workspace.watched.has(uri) && (await workspace.fileDocument(uri));
      if (!document || !workspace.watched.has(uri)) return;
      const isOpenLog = !isViewUri(uri) && workspace.documents.get(uri) !== undefined;
      // A window stands in for a file that the editor cannot show. Any other view would list each problem twice.
      if (isOpenLog || (windowAt(uri) && !workspace.documents.get(rootOf(uri)))) {
        const related = client.capabilities.textDocument?.publishDiagnostics?.relatedInformation === true;
        this.#sendDiagnostics(
          uri,
          diagnosticsOf(document, uri, related, (source) => fileShowing(workspace, document.investigation, source)),
        );
      }
      client.notify('klog/analysed', summaryOf(workspace, uri, document));
      // A window's lenses depend on the rest of its log.
      if (!isViewUri(uri) && !isOpenLog) this.#askForLenses();
    } catch (error) {
      if (error instanceof UnreadableLogError && workspace.isHeld(uri))
        client.notify('klog/remark', { text: error.message });
      // The log has gone. Whoever asks for the view's text is told why.
      if (error instanceof ResponseError || error instanceof UnreadableLogError) return;
      client.logError(`Analysing ${uri}`, error);
      if (!isViewUri(uri) && workspace.documents.get(uri)) this.#sendDiagnostics(uri, [failureDiagnostic(error)]);
    } finally {
      this.#running.delete(uri);
      this.#restUntil = performance.now() + REST_MS;
    }
  }

  #sendDiagnostics(uri: string, diagnostics: Diagnostic[]): void {
    const { connection, client, workspace } = this.#context;
    client.send(() => connection.sendDiagnostics({ uri, version: workspace.documents.get(uri)?.version, diagnostics }));
  }

  #askForLenses(): void {
    const { connection, client } = this.#context;
    if (client.capabilities.workspace?.codeLens?.refreshSupport)
      client.send(() => connection.sendRequest(CodeLensRefreshRequest.type));
  }

  /** Settings change what is slow and what is routine, though no text changed. */
  #askForRefresh(): void {
    const { connection, client } = this.#context;
    const { workspace } = client.capabilities;
    if (workspace?.semanticTokens?.refreshSupport)
      client.send(async () => connection.languages.semanticTokens.refresh());
    this.#askForLenses();
    if (workspace?.foldingRange?.refreshSupport)
      client.send(() => connection.sendRequest(FoldingRangeRefreshRequest.type));
  }
}
