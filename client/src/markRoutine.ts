import { isDeepStrictEqual } from 'node:util';
import { commands, ConfigurationTarget, window, workspace } from 'vscode';
import type { RoutineEntry, RoutineOffer } from '../../server/src/protocol/server/routine';
import { isLink } from './convert';
import { activeLogEditor, cursorOf } from './editors';
import { reportingErrors } from './errorMessages';
import { withoutLinks } from './escape';
import type { Server } from './server';

const SETTING = 'routineMessages';
const UNDO = 'Undo';
const WIDEN = 'Apply to All Subjects';
const OPEN_SETTING = 'Open Setting';

/** Treats an event as routine. `target` is a link to one of its records, or a message. The default is the cursor. */
export async function markRoutine(server: Server, target: unknown): Promise<void> {
  const offer = await offerFor(server, target);
  if (offer) await save(offer, []);
  else void window.showInformationMessage('Put the cursor on a warning or an error that is not routine yet.');
}

async function offerFor(server: Server, target: unknown): Promise<RoutineOffer | null> {
  if (typeof target === 'string') return { description: `"${target}"`, entries: [target] };
  const editor = activeLogEditor();
  const record = isLink(target) ? target : editor && cursorOf(editor);
  return record ? server.request('klog/routineOffer', record) : null;
}

/** Saves an offer in place of the entries `replaced`, and tells the user what was saved. */
async function save({ description, entries, subject }: RoutineOffer, replaced: RoutineEntry[]): Promise<void> {
  const added = await update(replaced, entries);
  const scope = subject ? `for ${subject.name} only` : 'for every subject';
  const choices = [UNDO, ...(subject ? [WIDEN] : []), OPEN_SETTING];
  void window.showInformationMessage(withoutLinks(`Now routine ${scope}: ${description}`), ...choices).then(
    reportingErrors(async (choice) => {
      if (choice === UNDO) await update(added, []);
      else if (choice === WIDEN && subject) await save({ description, entries: subject.widened }, added);
      else if (choice) await commands.executeCommand('workbench.action.openSettings', `klogAnalyzer.${SETTING}`);
    }),
  );
}

/** Returns those of `wanted` that were not in the setting before. */
async function update(unwanted: RoutineEntry[], wanted: RoutineEntry[]): Promise<RoutineEntry[]> {
  const settings = workspace.getConfiguration('klogAnalyzer');
  const kept = without(settings.get<RoutineEntry[]>(SETTING, []), unwanted);
  const added = without(wanted, kept);
  // A list in the workspace settings overrides the user settings, so if there is such a list, change that one.
  const target = settings.inspect(SETTING)?.workspaceValue ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
  await settings.update(SETTING, [...kept, ...added], target);
  return added;
}

function without(entries: RoutineEntry[], others: RoutineEntry[]): RoutineEntry[] {
  // The copy is a plain object, which an entry from the settings is not.
  const plain = (entry: RoutineEntry): RoutineEntry => (typeof entry === 'string' ? entry : { ...entry });
  return entries.filter((entry) => !others.some((other) => isDeepStrictEqual(plain(entry), plain(other))));
}
