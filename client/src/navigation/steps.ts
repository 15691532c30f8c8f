import { Disposable, window, type QuickPickItem, type TextEditor } from 'vscode';
import type { RelationKey, RelationSummary, Stop } from '../../../server/src/protocol/server/relations';
import { cursorOf } from '../editors';
import { withoutIcons } from '../escape';
import type { Server } from '../server';
import { revealPlace } from './reveal';
import { Trail } from './trail';

const STATUS_MESSAGE_MS = 8000;
const NO_RECORDS = 'This log has no records.';

const ICONS: Record<RelationKey['kind'], string> = {
  incident: 'flame',
  shape: 'list-flat',
  audit: 'key',
  object: 'package',
  webhook: 'plug',
  client: 'account',
  address: 'globe',
};

/** Steps through related records and incidents, from the cursor of the active editor. */
export class Steps implements Disposable {
  readonly #server: Server;
  readonly #trail = new Trail('klogAnalyzer.showRelations');
  readonly #subscriptions: Disposable;
  #lastStep: Promise<unknown> = Promise.resolve();

  constructor(server: Server) {
    this.#server = server;
    this.#subscriptions = Disposable.from(
      this.#trail,
      server.on('klog/remark', ({ text }) => showStatusMessage(text)),
    );
  }

  toRelated(direction: 1 | -1): Promise<void> {
    return this.#enqueue((editor) => this.#follow(editor, direction, this.#trail.relationFollowedIn(editor)));
  }

  toIncident(direction: 1 | -1): Promise<void> {
    return this.#enqueue(async (editor) => {
      const stop = await this.#server.request('klog/stepIncident', { ...cursorOf(editor), direction });
      await this.#goTo(stop, 'No incidents were found in this log.');
    });
  }

  /** Asks which relation of the record at the cursor to follow, and takes the first step along it. */
  chooseRelation(): Promise<void> {
    return this.#enqueue(async (editor) => {
      const relations = await this.#server.request('klog/relations', cursorOf(editor));
      if (relations.length === 0) return showStatusMessage(NO_RECORDS);
      const picked = await window.showQuickPick(relations.map(itemFor), {
        placeHolder: 'Choose what to follow. Next and Previous Related Record then stay on it.',
        matchOnDescription: true,
      });
      if (picked) await this.#follow(editor, 1, picked.key);
    });
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  /** Queues a step, so that it starts where the previous step ended, however fast the key is pressed. */
  #enqueue(run: (editor: TextEditor) => Promise<void>): Promise<void> {
    const step = this.#lastStep.then(() => window.activeTextEditor && run(window.activeTextEditor));
    this.#lastStep = step.catch(() => undefined);
    return step;
  }

  async #follow(editor: TextEditor, direction: 1 | -1, relation: RelationKey | undefined): Promise<void> {
    const stop = await this.#server.request('klog/stepRelated', { ...cursorOf(editor), direction, relation });
    await this.#goTo(stop, NO_RECORDS);
  }

  async #goTo(stop: Stop | null, messageIfNone: string): Promise<void> {
    if (!stop) return showStatusMessage(messageIfNone);
    await revealPlace(stop.place);
    this.#trail.arriveAt(stop);
  }
}

function itemFor({ key, phrase, detail, count, capped }: RelationSummary): QuickPickItem & { key: RelationKey } {
  const records = `${count.toLocaleString('en')}${capped ? '+' : ''} ${count === 1 && !capped ? 'record' : 'records'}`;
  return { key, label: `$(${ICONS[key.kind]}) ${records} ${withoutIcons(phrase)}`, description: withoutIcons(detail) };
}

function showStatusMessage(text: string): void {
  window.setStatusBarMessage(withoutIcons(text), STATUS_MESSAGE_MS);
}
