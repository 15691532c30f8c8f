import type { Memento } from 'vscode';
import type { ClockShifts } from '../../../server/src/protocol/server/messages';

const KEY = 'clockShifts';

/** The clock shifts of the open sets, which outlive a reload of the window and a restart of the server. */
export class StoredShifts {
  readonly #state: Memento;

  constructor(state: Memento) {
    this.#state = state;
  }

  get sessionUris(): string[] {
    return Object.keys(this.#all());
  }

  of(sessionUri: string): ClockShifts | undefined {
    return this.#all()[sessionUri];
  }

  set(sessionUri: string, shifts: ClockShifts | undefined): void {
    // The state is stored as JSON, which leaves out a key that is undefined.
    void this.#state.update(KEY, { ...this.#all(), [sessionUri]: shifts });
  }

  #all(): Record<string, ClockShifts | undefined> {
    return this.#state.get(KEY, {});
  }
}
