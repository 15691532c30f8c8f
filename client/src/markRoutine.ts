import { commands, ConfigurationTarget, window, workspace } from 'vscode';

const SETTING = 'routineMessages';

/** The quick fix that marks a message as routine. `shape` is the message's text with its variable parts masked. */
export async function markRoutine(shape: string): Promise<void> {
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
