import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Disposable, env, Uri, ViewColumn, window } from 'vscode';
import type { RecordTarget } from '../../../server/src/protocol/common';
import type { ExplainState, FromExplainPage, ToExplainPage } from '../../../server/src/protocol/webview/explainPage';
import type { ActiveLog } from '../activeLog';
import { isLink } from '../convert';
import { activeLogEditor, cursorOf, isLog } from '../editors';
import { markRoutine } from '../markRoutine';
import { revealRecord } from '../navigation/reveal';
import type { Server } from '../server';
import { SinglePage } from '../singlePage';
import { sessionUriOf } from '../tabs';

const GONE: ToExplainPage = { type: 'failed', message: 'The log has changed, and this record is no longer in it.' };

/** "Explain this error": a panel beside the log. Each explanation replaces the previous one, and follows its log. */
export class ExplainPanel implements Disposable {
  readonly #server: Server;
  readonly #page: SinglePage<FromExplainPage, ExplainState>;
  readonly #subscriptions: Disposable;
  #shown?: ToExplainPage;
  /** The record that was asked about last. An answer about any other record is out of date. */
  #latest?: RecordTarget;
  /** The record on the page, by a link that survives a change of its log. */
  #explained?: RecordTarget;

  constructor(server: Server, activeLog: ActiveLog, extension: Uri) {
    this.#server = server;
    this.#page = new SinglePage(activeLog, extension, {
      viewType: 'klogAnalyzer.explanation',
      name: 'explain',
      title: 'Explanation',
      receive: (message): Promise<void> => this.#receive(message),
      restore: ({ link }): Promise<void> => this.#refresh((this.#explained = link)),
    });
    this.#subscriptions = Disposable.from(
      this.#page,
      server.on('klog/analysed', ({ uri, sessionUri }) => {
        const record = this.#page.panel?.visible && this.#explained;
        if (record && [uri, sessionUri].includes(sessionUriOf(Uri.parse(record.uri)))) void this.#refresh(record);
      }),
    );
  }

  /** Explains the record that `argument` links to, or else the record at the cursor. */
  async explain(argument?: unknown): Promise<void> {
    const editor = activeLogEditor();
    const target = (this.#latest = isLink(argument) ? argument : editor && cursorOf(editor));
    const message = target && (await this.#request(target));
    if (!message) {
      void window.showInformationMessage('Put the cursor on a record of a Kubernetes log to have it explained.');
      return;
    }
    // If `focusLog` moves the focus from the timeline to the log, the new panel then takes the focus. Otherwise keys
    // meant for the timeline would be typed into the log.
    const hasMovedFocus = !this.#page.panel && (await focusLog());
    if (target !== this.#latest) return;
    const { panel } = this.#page;
    if (!panel) this.#page.open(ViewColumn.Beside, !hasMovedFocus);
    else panel.reveal(panel.viewColumn === window.activeTextEditor?.viewColumn ? ViewColumn.Beside : undefined, true);
    this.#explained = message.type === 'show' ? message.explanation.record.link : undefined;
    this.#show(message);
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  /** Undefined for a position at which there is no record. */
  async #request(target: RecordTarget): Promise<ToExplainPage | undefined> {
    try {
      const explanation = await this.#server.request('klog/explain', target);
      return explanation ? { type: 'show', explanation } : isLink(target) ? GONE : undefined;
    } catch (error) {
      return { type: 'failed', message: (error as Error).message };
    }
  }

  async #refresh(record: RecordTarget): Promise<void> {
    const message = await this.#request(record);
    if (message && record === this.#explained && !isDeepStrictEqual(message, this.#shown)) this.#show(message);
  }

  #show(message: ToExplainPage): void {
    this.#shown = message;
    const { panel } = this.#page;
    const uri = this.#explained?.uri;
    if (panel && uri) panel.title = `Explanation: ${posix.basename(Uri.parse(sessionUriOf(Uri.parse(uri))).path)}`;
    this.#page.post(message, uri);
  }

  async #receive(message: FromExplainPage): Promise<void> {
    if (message.type === 'ready') {
      // VS Code unloads a hidden page, so `ready` arrives again each time that the page is shown.
      this.#page.post(this.#shown);
      if (this.#explained) await this.#refresh(this.#explained);
    } else if (message.type === 'copy') await env.clipboard.writeText(message.text);
    else if (message.type === 'markRoutine') await markRoutine(this.#server, message.link);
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
