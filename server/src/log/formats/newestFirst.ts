// Log stores list the newest line first, which puts the further lines of a message before its first.
import { continues, mayContinue, startsJournalEntry } from '../continuation';
import type { Head } from '../head';
import { readWrappedHead } from '../headers/readHead';
import { textOf, type Line } from '../line';
import type { LineListener, Origin } from '../origin';

/** Neighbours can be out of order in any log, so it takes this many steps the other way to change the direction. */
const MAX_TREND = 3;
const MAX_WAITING_LINES = 10_000;

interface Waiting {
  line: Line;
  text: string;
  head: Head;
  origin: Origin;
}

interface NewestFirstState {
  last: Origin | undefined;
  /** Above 0 if the wrapper's times have been falling, and below 0 if they have been rising. */
  trend: number;
  /** Lines without a header, as they stand in the file. */
  waiting: Waiting[];
}

/** Puts each message's lines back in order. The records stay in the order of the file. */
export class NewestFirst {
  state: NewestFirstState = { last: undefined, trend: 0, waiting: [] };
  readonly #onLine: LineListener;

  constructor(onLine: LineListener) {
    this.#onLine = onLine;
  }

  feed(line: Line, origin: Origin): void {
    const { state } = this;
    const { last } = state;
    state.last = origin;
    // The lines of one entry share their origin, and are in order.
    const isNextEntry = last !== origin && last?.writer === origin.writer;
    if (isNextEntry && origin.time !== undefined && last.time !== undefined && origin.time !== last.time) {
      state.trend = Math.max(-MAX_TREND, Math.min(MAX_TREND, state.trend + (origin.time < last.time ? 1 : -1)));
    }
    const mayBeEarly = origin.time !== undefined && last !== origin && state.trend >= 0;
    if (!mayBeEarly || !isNextEntry || state.waiting.length === MAX_WAITING_LINES) this.flush();
    if (mayBeEarly && (state.trend > 0 || !last || state.waiting.length > 0)) this.#reorder(line, origin);
    else this.#onLine(line, origin);
  }

  flush(): void {
    const { waiting } = this.state;
    if (waiting.length > 0) for (const { line, origin } of waiting.splice(0)) this.#onLine(line, origin);
  }

  #reorder(line: Line, origin: Origin): void {
    const { waiting, trend } = this.state;
    const text = textOf(line);
    const head = readWrappedHead(text, origin);
    if (mayContinue(head, text, origin)) return void waiting.push({ line, text, head, origin });
    const belongs = (early: Waiting): boolean =>
      trend > 0 &&
      continues(head, text, early.head, early.text) &&
      !startsJournalEntry(origin, early.origin, early.text);
    const own = waiting.splice(waiting.findLastIndex((early) => !belongs(early)) + 1);
    this.flush();
    this.#onLine(line, origin);
    for (const early of own.reverse()) this.#onLine(early.line, early.origin);
  }
}
