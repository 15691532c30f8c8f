import { Disposable, StatusBarAlignment, Uri, window, workspace, type TextEditor } from 'vscode';
import type { RelationKey, Stop } from '../../../server/src/protocol/server/relations';
import { withoutIcons } from '../escape';

/** Remembers the latest step, and shows it in the status bar, for as long as the cursor stays where the step landed. */
export class Trail implements Disposable {
  readonly #item = window.createStatusBarItem('trail', StatusBarAlignment.Left, 0);
  readonly #subscriptions: Disposable;
  #stop?: Stop;

  constructor(command: string) {
    this.#item.name = 'Klog Related Records';
    this.#item.command = command;
    this.#subscriptions = Disposable.from(
      this.#item,
      window.onDidChangeTextEditorSelection(() => this.#draw()),
      window.onDidChangeActiveTextEditor(() => this.#draw()),
      workspace.onDidCloseTextDocument(() => this.#draw()),
    );
  }

  relationFollowedIn(editor: TextEditor): RelationKey | undefined {
    return this.#stopIn(editor)?.relation;
  }

  arriveAt(stop: Stop): void {
    this.#stop = stop;
    this.#draw();
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  #stopIn(editor: TextEditor | undefined): Stop | undefined {
    const place = this.#stop?.place;
    if (!place || editor?.document.uri.toString() !== Uri.parse(place.uri).toString()) return undefined;
    // Moving the cursor within the line is how the user picks another value to follow.
    const { line, character } = editor.selection.active;
    return line === place.range.start.line && character === place.range.start.character ? this.#stop : undefined;
  }

  #draw(): void {
    const stop = this.#stopIn(window.activeTextEditor);
    if (!stop) return this.#item.hide();
    this.#item.text = `$(references) ${withoutIcons(stop.status)}`;
    this.#item.tooltip = stop.detail;
    this.#item.show();
  }
}
