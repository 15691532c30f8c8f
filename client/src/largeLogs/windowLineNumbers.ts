import { Disposable, Range, TextEditorLineNumbersStyle, ThemeColor, window, workspace, type TextEditor } from 'vscode';
import { isWindow } from './tabs';

/** Each line of a window starts with its line number in the file. Styles those numbers, and hides the editor's own. */
export function registerWindowLineNumbers(): Disposable {
  const numberStyle = window.createTextEditorDecorationType({ color: new ThemeColor('editorLineNumber.foreground') });
  /**
   * Each editor group's line number style from before it showed a window. The option applies to the whole group, so it
   * must be restored for the group's next document.
   */
  const savedStyles = new Map<number, TextEditorLineNumbersStyle | undefined>();

  function update(editor: TextEditor): void {
    const { viewColumn, options, document } = editor;
    if (isWindow(document.uri)) {
      editor.setDecorations(numberStyle, numberRanges(document.getText()));
      if (viewColumn === undefined) return;
      if (!savedStyles.has(viewColumn)) savedStyles.set(viewColumn, options.lineNumbers);
      options.lineNumbers = TextEditorLineNumbersStyle.Off;
    } else if (viewColumn !== undefined && savedStyles.has(viewColumn)) {
      options.lineNumbers = savedStyles.get(viewColumn);
      savedStyles.delete(viewColumn);
    }
  }

  window.visibleTextEditors.forEach(update);
  return Disposable.from(
    numberStyle,
    window.onDidChangeVisibleTextEditors((editors) => editors.forEach(update)),
    workspace.onDidChangeTextDocument(({ document }) => {
      if (isWindow(document.uri))
        window.visibleTextEditors.filter((editor) => editor.document === document).forEach(update);
    }),
  );
}

function numberRanges(text: string): Range[] {
  return text.split('\n').map((line, n) => new Range(n, 0, n, line.indexOf(': ') + 1));
}
