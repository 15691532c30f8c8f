import { window } from 'vscode';
import { showFiltered } from '../filter/filterCommands';
import type { Server } from '../server';
import { allTabs, uriOf } from '../tabs';

/** The message shapes that the user has hidden in each session, and the view that leaves them out. */
export class HiddenPatterns {
  readonly #server: Server;
  readonly #bySession = new Map<string | undefined, { shapes: string[]; viewUri?: string }>();

  constructor(server: Server) {
    this.#server = server;
  }

  in(sessionUri: string | undefined): string[] {
    return this.#bySession.get(sessionUri)?.shapes ?? [];
  }

  /** Hides a shape or shows it again. The new view takes the place of the last one. */
  async toggle(sessionUri: string, shape: string): Promise<void> {
    const { shapes: earlier = [], viewUri: oldView } = this.#bySession.get(sessionUri) ?? {};
    const shapes = earlier.includes(shape) ? earlier.filter((each) => each !== shape) : [...earlier, shape];
    const hidden: { shapes: string[]; viewUri?: string } = { shapes };
    this.#bySession.set(sessionUri, hidden);
    if (shapes.length > 0)
      hidden.viewUri = await showFiltered(this.#server, sessionUri, {
        criteria: [{ by: 'not-pattern', values: shapes }],
        context: 0,
      });
    await window.tabGroups.close(
      allTabs().filter((tab) => oldView && String(uriOf(tab)) === oldView),
      true,
    );
  }
}
