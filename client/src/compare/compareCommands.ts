import { posix } from 'node:path';
import { Uri, window, workspace } from 'vscode';
import type { AnalysedParams } from '../../../server/src/protocol/server/messages';
import type { ActiveLog } from '../activeLog';
import { isLog } from '../editors';
import { sessionUriOf } from '../tabs';
import type { ComparePanel } from './comparePanel';

/** Takes the active log as the bad run, and asks for the good run. */
export async function compareActiveLog(panel: ComparePanel, activeLog: ActiveLog): Promise<void> {
  const bad = await activeLog.inFront();
  if (!bad) return void window.showInformationMessage("Open the bad run's log, then compare it with a good run.");
  const good = await askForGoodRun(bad);
  if (good) await panel.compare({ good: good.toString(), bad: bad.sessionUri });
}

/** Compares the two files or folders that are selected in the Explorer, and asks which is the good run. */
export async function compareSelected(panel: ComparePanel, selected: Uri[] = []): Promise<void> {
  if (selected.length !== 2)
    return void window.showInformationMessage('Select two logs, folders or archives to compare.');
  const good = await window.showQuickPick(selected.map(itemOf), { placeHolder: 'Which is the good run?' });
  const bad = selected.find((uri) => uri !== good?.uri);
  if (good && bad) await panel.compare({ good: good.uri.toString(), bad: bad.toString() });
}

function itemOf(uri: Uri): { label: string; description: string; uri: Uri } {
  return { label: posix.basename(uri.path), description: workspace.asRelativePath(uri), uri };
}

async function askForGoodRun(bad: AnalysedParams): Promise<Uri | undefined> {
  // A flattened log may be open only as its restored view.
  const logs = workspace.textDocuments.filter(isLog).map(({ uri }) => sessionUriOf(uri));
  const open = [...new Set(logs)].filter((uri) => uri !== bad.sessionUri).map((uri) => Uri.parse(uri));
  const browse = [
    { label: 'Choose a file...', isFolder: false },
    { label: 'Choose a folder...', isFolder: true },
  ];
  const choice = await window.showQuickPick([...open.map(itemOf), ...browse], {
    placeHolder: `The good run to compare ${bad.name} with`,
  });
  if (!choice || 'uri' in choice) return choice?.uri;
  return (
    await window.showOpenDialog({
      title: 'The good run',
      canSelectFiles: !choice.isFolder,
      canSelectFolders: choice.isFolder,
    })
  )?.[0];
}
