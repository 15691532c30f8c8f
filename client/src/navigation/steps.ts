import { Disposable, window, type QuickPickItem, type TextEditor } from 'vscode';
import type { RelationKey, RelationSummary, StepParams, Stop } from '../../../server/src/protocol/server/relations';
import { toProtocolPosition } from '../convert';
import { registerLogCommand } from '../logCommand';
import type { Server } from '../server';
import { revealPlace } from './reveal';
import { Trail, withoutIcons } from './trail';

const SHOW_RELATIONS = 'klogAnalyzer.showRelations';
const REMARK_MS = 8000;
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

/** The commands that step through related records and incidents. */
export function registerSteps(server: Server): Disposable {
  const trail = new Trail(SHOW_RELATIONS);
  let underWay: Promise<unknown> = Promise.resolve();

  /** Each step starts where the last one landed, however fast the key is pressed. */
  function register(id: string, run: (editor: TextEditor) => Promise<void>): Disposable {
    return registerLogCommand(id, () => {
      const step = underWay.then(() => window.activeTextEditor && run(window.activeTextEditor));
      underWay = step.catch(() => undefined);
      return step;
    });
  }

  async function go(stop: Stop | null, otherwise: string): Promise<void> {
    if (!stop) return remark(otherwise);
    await revealPlace(stop.place);
    trail.arriveAt(stop);
  }

  async function stepRelated(editor: TextEditor, direction: 1 | -1, chosen?: RelationKey): Promise<void> {
    const relation = chosen ?? trail.relationFollowedIn(editor);
    await go(await server.request('klog/stepRelated', { ...cursorOf(editor), direction, relation }), NO_RECORDS);
  }

  async function stepIncident(editor: TextEditor, direction: 1 | -1): Promise<void> {
    const stop = await server.request('klog/stepIncident', { ...cursorOf(editor), direction });
    await go(stop, 'No incidents were found in this log.');
  }

  async function showRelations(editor: TextEditor): Promise<void> {
    const relations = await server.request('klog/relations', cursorOf(editor));
    if (relations.length === 0) return remark(NO_RECORDS);
    const picked = await window.showQuickPick(relations.map(itemFor), {
      placeHolder: 'Choose what to follow. Next and Previous Related Record then stay on it.',
      matchOnDescription: true,
    });
    if (picked) await stepRelated(editor, 1, picked.key);
  }

  return Disposable.from(
    trail,
    server.on('klog/remark', ({ text }) => remark(text)),
    register('klogAnalyzer.nextRelated', (editor) => stepRelated(editor, 1)),
    register('klogAnalyzer.previousRelated', (editor) => stepRelated(editor, -1)),
    register('klogAnalyzer.nextIncident', (editor) => stepIncident(editor, 1)),
    register('klogAnalyzer.previousIncident', (editor) => stepIncident(editor, -1)),
    register(SHOW_RELATIONS, showRelations),
  );
}

function cursorOf({ document, selection }: TextEditor): Omit<StepParams, 'direction'> {
  return { uri: document.uri.toString(), at: toProtocolPosition(selection.active) };
}

function itemFor({ key, phrase, detail, count, capped }: RelationSummary): QuickPickItem & { key: RelationKey } {
  const records = `${count.toLocaleString('en')}${capped ? '+' : ''} ${count === 1 && !capped ? 'record' : 'records'}`;
  return { key, label: `$(${ICONS[key.kind]}) ${records} ${withoutIcons(phrase)}`, description: withoutIcons(detail) };
}

function remark(text: string): void {
  window.setStatusBarMessage(withoutIcons(text), REMARK_MS);
}
