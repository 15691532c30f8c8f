import { commands, ConfigurationTarget, window, workspace, type Disposable } from 'vscode';
import type { ClientCommands } from '../../server/src/protocol/server/messages';

const MARK_ROUTINE = 'klogAnalyzer.markRoutine' satisfies keyof ClientCommands;
const SETTING = 'routineMessages';

/** The quick fix that adds a message's shape to the user's routine messages. */
export function registerMarkRoutine(): Disposable {
  return commands.registerCommand(MARK_ROUTINE, async (shape: string) => {
    await update((messages) => [...new Set([...messages, shape])]);
    void window
      .showInformationMessage('Messages like this one are now routine.', 'Undo', 'Open Setting')
      .then(async (choice) => {
        if (choice === 'Undo') await update((messages) => messages.filter((message) => message !== shape));
        else if (choice) await commands.executeCommand('workbench.action.openSettings', `klogAnalyzer.${SETTING}`);
      });
  });
}

async function update(change: (messages: string[]) => string[]): Promise<void> {
  const settings = workspace.getConfiguration('klogAnalyzer');
  // A workspace's list replaces the user's, so where there is one a change to the user's would do nothing.
  const target = settings.inspect(SETTING)?.workspaceValue ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
  await settings.update(SETTING, change(settings.get<string[]>(SETTING, [])), target);
}
