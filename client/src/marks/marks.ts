import { Disposable, Range, window, workspace, type TextEditor } from 'vscode';
import type { Severity } from '../../../server/src/protocol/common';
import { LANGUAGE_ID } from '../../../server/src/protocol/names';
import type { Mark } from '../../../server/src/protocol/server/messages';
import { toEditorRange, toProtocolRange } from '../convert';
import { editorsOf } from '../editors';
import type { Server } from '../server';
import { createMarkStyle } from './markStyles';

const SEVERITIES: Severity[] = ['error', 'warning', 'info'];
/**
 * How many characters are decorated on each side of the viewport. This covers the whole of most logs, so that the
 * overview ruler is complete.
 */
const MARGIN = 1_000_000;

/** Decorates the records that belong to an incident, in every visible editor. */
export function registerMarks(server: Server): Disposable {
  const styles = SEVERITIES.map((severity) => ({ severity, style: createMarkStyle(severity) }));
  /** Each editor's latest request, with the offset that it is centred on. */
  const requests = new WeakMap<TextEditor, { centre: number }>();
  const drawn = new WeakMap<TextEditor, { marks: Mark[]; cursorOnMark: boolean }>();

  function draw(editor: TextEditor, marks: Mark[]): void {
    const sharesLines = server.analysisOf(editor.document.uri)?.layout === 'flattened';
    for (const { severity, style } of styles) {
      const ranges = marks.filter((mark) => mark.severity === severity).map((mark) => toEditorRange(mark.range));
      editor.setDecorations(style.lineTint, sharesLines ? [] : ranges);
      editor.setDecorations(style.textTint, sharesLines ? ranges : []);
    }
    drawn.set(editor, { marks: marks.filter((mark) => mark.best || !sharesLines), cursorOnMark: true });
    drawIcons(editor);
  }

  /**
   * Draws the gutter icons, except on the cursor's line: an icon there would push VS Code's light bulb onto the text.
   */
  function drawIcons(editor: TextEditor): void {
    const state = drawn.get(editor);
    if (!state) return;
    const marks = state.marks.filter((mark) => mark.range.start.line !== editor.selection.active.line);
    const cursorOnMark = marks.length < state.marks.length;
    if (!cursorOnMark && !state.cursorOnMark) return;
    state.cursorOnMark = cursorOnMark;
    for (const { severity, style } of styles) {
      const firstLines = (best: boolean): Range[] =>
        marks
          .filter((mark) => mark.severity === severity && mark.best === best)
          .map((mark) => firstLineOf(editor, toEditorRange(mark.range)));
      editor.setDecorations(style.best, firstLines(true));
      editor.setDecorations(style.member, firstLines(false));
    }
  }

  async function refresh(editor: TextEditor): Promise<void> {
    const { document } = editor;
    if (document.languageId !== LANGUAGE_ID || !server.analysisOf(document.uri)) return;
    const request = { centre: topOffset(editor) };
    requests.set(editor, request);
    const range = new Range(document.positionAt(request.centre - MARGIN), document.positionAt(request.centre + MARGIN));
    try {
      const marks = await server.request('klog/marks', { uri: document.uri.toString(), range: toProtocolRange(range) });
      if (requests.get(editor) === request) draw(editor, marks);
    } catch (error) {
      server.output.warn(`Could not mark ${document.uri.toString()}: ${String(error)}`);
    }
  }

  function refreshAll(editors: readonly TextEditor[]): void {
    for (const editor of editors) void refresh(editor);
  }

  function clear(editor: TextEditor): void {
    if (requests.delete(editor)) draw(editor, []);
  }

  return Disposable.from(
    ...styles.flatMap(({ style }) => Object.values(style)),
    server.on('klog/analysed', ({ uri }) => refreshAll(editorsOf(uri))),
    server.onDidFail(() => window.visibleTextEditors.forEach(clear)),
    workspace.onDidCloseTextDocument(({ uri }) => editorsOf(uri.toString()).forEach(clear)),
    window.onDidChangeVisibleTextEditors(refreshAll),
    window.onDidChangeTextEditorSelection(({ textEditor }) => drawIcons(textEditor)),
    window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
      const request = requests.get(textEditor);
      if (request && Math.abs(topOffset(textEditor) - request.centre) > MARGIN / 2) void refresh(textEditor);
    }),
  );
}

function topOffset({ document, visibleRanges: [visible] }: TextEditor): number {
  return visible ? document.offsetAt(visible.start) : 0;
}

function firstLineOf({ document }: TextEditor, range: Range): Range {
  return range.isSingleLine
    ? range
    : document.validateRange(range.with({ end: range.start.with({ character: 2 ** 30 }) }));
}
