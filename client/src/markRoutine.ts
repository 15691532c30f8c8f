import { commands, ConfigurationTarget, window, workspace } from 'vscode';
import { activeLogEditor, cursorOf } from './editors';
import type { Server } from './server';

const SETTING = 'routineMessages';

/**
 * The quick fix that marks a message as routine. A shape is a message's text with its variable parts masked. If none is
 * given, this takes the shape of the message at the cursor.
 */
export async function markRoutine(server: Server, givenShape?: string): Promise<void> {
  const editor = activeLogEditor();
  const shape = givenShape ?? (editor && (await server.request('klog/routineShape', cursorOf(editor))));
  if (!shape) {
    void window.showInformationMessage('Put the cursor on a warning or an error to mark it as routine.');
    return;
  }
  await update((messages) => [...new Set([...messages, shape])]);
  void window
    .showInformationMessage('Messages like this one are now routine.', 'Undo', 'Open Setting')
    .then(async (choice) => {
      if (choice === 'Undo') await update((messages) => messages.filter((message) => message !== shape));
      else if (choice) await commands.executeCommand('workbench.action.openSettings', `klogAnalyzer.${SETTING}`);
    });
}

async function update(change: (messages: string[]) => string[]): Promise<void> {
  const settings = workspace.getConfiguration('klogAnalyzer');
  // A list in the workspace settings overrides the user settings, so if there is such a list, change that one.
  const target = settings.inspect(SETTING)?.workspaceValue ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
  await settings.update(SETTING, change(settings.get<string[]>(SETTING, [])), target);
}
