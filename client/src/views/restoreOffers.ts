import { commands, ConfigurationTarget, Disposable, window, workspace, type Uri } from 'vscode';
import { VIEW_SCHEME } from '../../../server/src/protocol/names';
import type { Server } from '../server';

const NOTICE_SETTING = 'showFlattenedNotice';

/** Offers the restored view where it helps: in menus, and once for each flattened log in a notification. */
export function registerRestoreOffers(server: Server): Disposable {
  const notifiedUris = new Set<string>();

  function update(): void {
    const uri = window.activeTextEditor?.document.uri;
    const layout = (uri && uri.scheme !== VIEW_SCHEME && server.analysisOf(uri)?.layout) || 'plain';
    void commands.executeCommand('setContext', 'klogAnalyzer.canRestore', layout !== 'plain');
    if (!uri || layout !== 'flattened' || notifiedUris.has(uri.toString())) return;
    notifiedUris.add(uri.toString());
    void showNotice(uri);
  }

  return Disposable.from(server.on('klog/analysed', update), window.onDidChangeActiveTextEditor(update));
}

async function showNotice(log: Uri): Promise<void> {
  const settings = workspace.getConfiguration('klogAnalyzer');
  if (!settings.get(NOTICE_SETTING, true)) return;
  const open = 'Open Restored View';
  const dontShowAgain = "Don't Show Again";
  const choice = await window.showInformationMessage(
    'This log has lost its line breaks. The restored view puts them back, and leaves the file as it is.',
    open,
    dontShowAgain,
  );
  if (choice === open) await commands.executeCommand('klogAnalyzer.openRestoredView', log);
  if (choice === dontShowAgain) await settings.update(NOTICE_SETTING, false, ConfigurationTarget.Global);
}
