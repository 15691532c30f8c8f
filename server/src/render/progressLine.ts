import type { OpenStep } from '../source/openFile';

export type Step = OpenStep | 'reading' | 'diagnosing';

const DELAY_MS = 500;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

const LABELS: Record<Step, (percent: number) => string> = {
  receiving: () => 'Receiving input',
  unpacking: (percent) => `Unpacking ${percent}%`,
  reading: (percent) => `Reading ${percent}%`,
  diagnosing: () => 'Diagnosing',
};

/** Shows long work on one line of a terminal. It writes nothing to any other stream, or for work that ends soon. */
export class ProgressLine {
  readonly #stream: Pick<NodeJS.WriteStream, 'isTTY' | 'write'>;
  #timer?: NodeJS.Timeout;
  #step?: Step;
  #share = 0;
  #shown = '';

  constructor(stream: Pick<NodeJS.WriteStream, 'isTTY' | 'write'>) {
    this.#stream = stream;
    if (stream.isTTY && process.env.TERM !== 'dumb') this.#drawAfter(DELAY_MS);
  }

  update(step: Step, share: number): void {
    this.#step = step;
    this.#share = share;
    // The diagnosis keeps timers waiting.
    if (this.#shown && step === 'diagnosing') this.#draw();
  }

  /** Wipes the line and stops. */
  clear(): void {
    clearTimeout(this.#timer);
    if (this.#shown) this.#stream.write(CLEAR_LINE);
    this.#shown = '';
  }

  #drawAfter(delay: number): void {
    this.#timer = setTimeout(() => {
      this.#draw();
      this.#drawAfter(REDRAW_MS);
    }, delay).unref();
  }

  #draw(): void {
    const text = this.#step ? LABELS[this.#step](Math.floor(this.#share * 100)) : '';
    if (text !== this.#shown) this.#stream.write(CLEAR_LINE + text);
    this.#shown = text;
  }
}
