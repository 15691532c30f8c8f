import {
  commands,
  ConfigurationTarget,
  Disposable,
  languages,
  window,
  workspace,
  type TextEditor,
  type Uri,
} from 'vscode';
import { VIEW_SCHEME } from '../../../server/src/protocol/names';
import type { Server } from '../server';

const NOTICE_SETTING = 'showFlattenedNotice';

const noticed = new Set<string>();

/** Offers the restored view in the menus of a log that needs it, and opens it for a problem of a flattened log. */
export function registerRestoreOffers(server: Server): Disposable {
  const layoutOf = (uri: Uri | undefined): string =>
    (uri && uri.scheme !== VIEW_SCHEME && server.analysisOf(uri)?.layout) || 'plain';

  function updateMenus(): void {
    const canRestore = layoutOf(window.activeTextEditor?.document.uri) !== 'plain';
    void commands.executeCommand('setContext', 'klogAnalyzer.canRestore', canRestore);
  }

  /** A click in Problems selects the problem's range, which may be further along the line than the editor draws. */
  function followProblem(editor: TextEditor | undefined): void {
    if (!editor || editor.selection.isEmpty || layoutOf(editor.document.uri) !== 'flattened') return;
    const { document, selection } = editor;
    if (languages.getDiagnostics(document.uri).some(({ range }) => range.isEqual(selection)))
      void commands.executeCommand('klogAnalyzer.openRestoredView', document.uri, selection.start);
  }

  return Disposable.from(
    server.on('klog/analysed', updateMenus),
    window.onDidChangeActiveTextEditor(updateMenus),
    window.onDidChangeActiveTextEditor(followProblem),
    window.onDidChangeTextEditorSelection(({ textEditor }) => followProblem(textEditor)),
  );
}

/** False if the user wants a flattened log left as it is: neither restored nor with a notice. */
export function wantsRestoring(): boolean {
  return workspace.getConfiguration('klogAnalyzer').get(NOTICE_SETTING, true);
}

/** Offers the restored view, once for each log. */
export async function showFlattenedNotice(log: Uri): Promise<void> {
  if (noticed.has(log.toString())) return;
  noticed.add(log.toString());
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
