import { posix } from 'node:path';
import { window, workspace, type Uri } from 'vscode';
import { LANGUAGE_ID, VIEW_SCHEME } from '../../../server/src/protocol/names';
import type { ActiveLog } from '../activeLog';
import type { ComparePanel } from './comparePanel';

/** Takes the active log as the bad run, and asks for the good run. */
export async function compareActiveLog(panel: ComparePanel, activeLog: ActiveLog): Promise<void> {
  const bad = activeLog.current?.sessionUri;
  if (!bad) return void window.showInformationMessage("Open the bad run's log, then compare it with a good run.");
  const good = await askForGoodRun(bad);
  if (good) await panel.compare({ good: good.toString(), bad });
}

/** Compares the two files or folders that are selected in the Explorer, and asks which is the good run. */
export async function compareSelected(panel: ComparePanel, selected: Uri[] = []): Promise<void> {
  if (selected.length !== 2) return void window.showInformationMessage('Select two logs or two folders to compare.');
  const good = await window.showQuickPick(selected.map(itemOf), { placeHolder: 'Which is the good run?' });
  const bad = selected.find((uri) => uri !== good?.uri);
  if (good && bad) await panel.compare({ good: good.uri.toString(), bad: bad.toString() });
}

function itemOf(uri: Uri): { label: string; description: string; uri: Uri } {
  return { label: posix.basename(uri.path), description: workspace.asRelativePath(uri), uri };
}

async function askForGoodRun(bad: string): Promise<Uri | undefined> {
  const open = workspace.textDocuments.filter(
    ({ languageId, uri }) => languageId === LANGUAGE_ID && uri.scheme !== VIEW_SCHEME && uri.toString() !== bad,
  );
  const browse = [
    { label: 'Choose a file...', isFolder: false },
    { label: 'Choose a folder...', isFolder: true },
  ];
  const choice = await window.showQuickPick([...open.map(({ uri }) => itemOf(uri)), ...browse], {
    placeHolder: 'The good run to compare this log with',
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
