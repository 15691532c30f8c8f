import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { commands, Disposable, ViewColumn, window, type Uri } from 'vscode';
import type { AnswerTable, Question } from '../../../server/src/protocol/server/answers';
import type { AnswerState, FromAnswerPage } from '../../../server/src/protocol/webview/answerPage';
import type { ActiveLog } from '../activeLog';
import { showFiltered } from '../filter/filterCommands';
import { revealRecord } from '../navigation/reveal';
import type { Server } from '../server';
import { SinglePage } from '../singlePage';
import { HiddenPatterns } from './hiddenPatterns';

/** An answer reads the whole log, so for a log that keeps growing the next waits this many times as long as it took. */
const PAUSE_FACTOR = 4;
const SHORTEST_PAUSE_MS = 500;

interface Shown {
  question: Question;
  answer: AnswerTable | string;
}

/** Shows patterns, a history, clients or runs as a table. Each answer replaces the last, and follows its log. */
export class AnswerPanel implements Disposable {
  readonly #server: Server;
  readonly #page: SinglePage<FromAnswerPage, AnswerState>;
  readonly #hidden: HiddenPatterns;
  readonly #subscriptions: Disposable;
  #shown?: Shown;
  /** The questions that led to the one on the page, for its Back button. */
  #trail: Question[] = [];
  /** The question that was asked last. An answer to any other is out of date. */
  #latest?: Question;
  #isStale = false;
  #isRefreshing = false;

  constructor(server: Server, activeLog: ActiveLog, extension: Uri) {
    this.#server = server;
    this.#hidden = new HiddenPatterns(server);
    this.#page = new SinglePage(activeLog, extension, {
      viewType: 'klogAnalyzer.answer',
      name: 'answer',
      title: 'Klog Analyzer',
      receive: (message): Promise<void> => this.#receive(message),
      restore: async ({ question }): Promise<void> =>
        this.#show({ question, answer: await this.#answerOrFailure(question) }),
    });
    this.#subscriptions = Disposable.from(
      this.#page,
      server.on('klog/analysed', ({ sessionUri }) => {
        this.#isStale ||= this.#shown !== undefined && sessionOf(this.#shown.question) === sessionUri;
        void this.#refreshWhileStale();
      }),
    );
  }

  /** `trail` are the questions that Back returns to. */
  async ask(question: Question, trail: Question[] = []): Promise<void> {
    this.#latest = question;
    const answer = await this.#server.requestWithProgress('Reading the records', 'klog/answer', question);
    if (!answer || question !== this.#latest) return;
    this.#trail = trail;
    if (this.#page.panel) this.#page.panel.reveal();
    else await this.#open();
    this.#show({ question, answer });
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  /** A table is as wide as a log, so it opens below an editor. From a page such as the timeline, it opens beside that. */
  async #open(): Promise<void> {
    const isOnPage = !window.activeTextEditor && window.tabGroups.activeTabGroup.activeTab !== undefined;
    if (window.activeTextEditor) await commands.executeCommand('workbench.action.newGroupBelow');
    if (!this.#page.panel) this.#page.open(isOnPage ? ViewColumn.Beside : ViewColumn.Active, false);
  }

  #show(shown: Shown | undefined = this.#shown): void {
    this.#shown = shown;
    const { panel } = this.#page;
    if (!shown || !panel) return;
    const { question, answer } = shown;
    if (typeof answer !== 'string') panel.title = answer.title;
    const uri = sessionOf(question);
    this.#page.post({ ...shown, canGoBack: this.#trail.length > 0, hidden: this.#hidden.in(uri) }, uri);
  }

  #answerOrFailure(question: Question): Promise<AnswerTable | string> {
    return this.#server.request('klog/answer', question).catch((error: unknown) => (error as Error).message);
  }

  async #refreshWhileStale(): Promise<void> {
    if (this.#isRefreshing) return;
    this.#isRefreshing = true;
    while (this.#isStale && this.#shown && this.#page.panel?.visible) {
      this.#isStale = false;
      const { question } = this.#shown;
      const start = performance.now();
      const shown = { question, answer: await this.#answerOrFailure(question) };
      if (question === this.#shown.question && !isDeepStrictEqual(shown, this.#shown)) this.#show(shown);
      await sleep(Math.max(SHORTEST_PAUSE_MS, (performance.now() - start) * PAUSE_FACTOR));
    }
    this.#isRefreshing = false;
  }

  async #receive(message: FromAnswerPage): Promise<void> {
    if (!this.#shown) return;
    switch (message.type) {
      case 'ready':
        // VS Code unloads a hidden page, so this arrives each time that the page is shown.
        this.#show();
        return this.#refreshWhileStale();
      case 'back':
        return this.ask(this.#trail[this.#trail.length - 1], this.#trail.slice(0, -1));
      case 'ask':
        return this.ask(message.question, [...this.#trail, this.#shown.question]);
      case 'reveal':
        return revealRecord(this.#server, message.link);
      case 'filter':
        await showFiltered(this.#server, message.uri, { criteria: message.criteria, context: 0 });
        return;
      case 'hide':
        await this.#hidden.toggle(message.uri, message.shape);
        return this.#show();
    }
  }
}

/** Undefined for a question about several sessions. */
function sessionOf(question: Question): string | undefined {
  return question.kind === 'runs' ? undefined : question.uri;
}
