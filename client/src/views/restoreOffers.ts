import { commands, ConfigurationTarget, Disposable, window, workspace, type Uri } from 'vscode';
import { VIEW_SCHEME } from '../../../server/src/protocol/names';
import type { Server } from '../server';

const NOTICE_SETTING = 'showFlattenedNotice';

/** Offers the restored view in the menus of a log that needs it. */
export function registerRestoreOffers(server: Server): Disposable {
  function update(): void {
    const uri = window.activeTextEditor?.document.uri;
    const layout = (uri && uri.scheme !== VIEW_SCHEME && server.analysisOf(uri)?.layout) || 'plain';
    void commands.executeCommand('setContext', 'klogAnalyzer.canRestore', layout !== 'plain');
  }

  return Disposable.from(server.on('klog/analysed', update), window.onDidChangeActiveTextEditor(update));
}

/** False if the user wants a flattened log left as it is: neither restored nor with a notice. */
export function wantsRestoring(): boolean {
  return workspace.getConfiguration('klogAnalyzer').get(NOTICE_SETTING, true);
}

export async function showFlattenedNotice(log: Uri): Promise<void> {
  const open = 'Open Restored View';
  const dontShowAgain = "Don't Show Again";
  const choice = await window.showInformationMessage(
    'This log has lost its line breaks. The restored view puts them back, and leaves the file as it is.',
    open,
    dontShowAgain,
  );
  if (choice === open) await commands.executeCommand('klogAnalyzer.openRestoredView', log);
  if (choice === dontShowAgain)
    await workspace.getConfiguration('klogAnalyzer').update(NOTICE_SETTING, false, ConfigurationTarget.Global);
}
