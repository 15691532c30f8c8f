import { Disposable, window, workspace, type CodeLens, type TextEditor } from 'vscode';
import { editorsOf } from '../editors';
import type { Server } from '../server';

const COLOURS = { error: '--vscode-editorError-foreground', warning: '--vscode-editorWarning-foreground' };
/** The height of a row of lenses at the font size that logs have for them. */
const ROW_PX = 19;

/** Tints each row of lenses that has a verdict of trouble, so that it stands out from the other lenses. */
export function registerVerdictBands(server: Server): Disposable {
  // A lens cannot be styled, so its band is a shadow of the line below it. `outline` only carries that property.
  const styles = Object.entries(COLOURS).map(([sign, colour]) => {
    const outline = `none; box-shadow: 0 -${ROW_PX}px color-mix(in srgb, var(${colour}) 22%, transparent)`;
    return { icon: `$(${sign})`, style: window.createTextEditorDecorationType({ isWholeLine: true, outline }) };
  });

  function draw(editors: readonly TextEditor[], lenses: CodeLens[]): void {
    const verdicts = lenses.filter(({ command }) => command?.command === 'klogAnalyzer.showIncidents');
    for (const { icon, style } of styles) {
      const ranges = verdicts.filter(({ command }) => command?.title.startsWith(icon)).map(({ range }) => range);
      for (const editor of editors) editor.setDecorations(style, ranges);
    }
  }

  return Disposable.from(
    ...styles.map(({ style }) => style),
    server.onDidProvideLenses(({ document, lenses }) => draw(editorsOf(document.uri.toString()), lenses)),
    server.onDidFail(() => draw(window.visibleTextEditors, [])),
    workspace.onDidCloseTextDocument(({ uri }) => draw(editorsOf(uri.toString()), [])),
  );
}
