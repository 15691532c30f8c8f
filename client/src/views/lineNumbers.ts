import {
  Disposable,
  Range,
  TextEditorLineNumbersStyle,
  ThemeColor,
  window,
  workspace,
  type TextEditor,
  type Uri,
} from 'vscode';
import { editorsOf } from '../editors';
import { viewKindOf } from '../tabs';

/** `12: `, `1:340: ` or `etcd.log:12- `. */
const LINE_NUMBER = /^.*?\d[:-](?= )/;

/**
 * Each line of a window or a filtered view starts with its line number in the log. Styles those numbers, and hides the
 * editor's own.
 */
export function registerLineNumbers(): Disposable {
  const numberStyle = window.createTextEditorDecorationType({ color: new ThemeColor('descriptionForeground') });
  /**
   * Each editor group's line number style from before it showed such a view. The option applies to the whole group, so it
   * must be restored for the group's next document.
   */
  const savedStyles = new Map<number, TextEditorLineNumbersStyle | undefined>();

  function update(editor: TextEditor): void {
    const { viewColumn, options, document } = editor;
    if (isNumbered(document.uri)) {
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
      if (isNumbered(document.uri)) editorsOf(document.uri.toString()).forEach(update);
    }),
  );
}

function isNumbered(uri: Uri): boolean {
  return viewKindOf(uri) === 'window' || viewKindOf(uri) === 'filtered';
}

function numberRanges(text: string): Range[] {
  return text.split('\n').map((line, n) => new Range(n, 0, n, LINE_NUMBER.exec(line)?.[0].length ?? 0));
}
