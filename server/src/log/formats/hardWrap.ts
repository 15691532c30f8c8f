// Text that was copied from a terminal has a line break wherever a line reached the right edge.
import { Escape } from '../escapes';
import { MAX_RECORD_CHARS } from '../limits';
import { decodeLine, textOf, type Line } from '../line';
import { holdsRecord, jointAfter, showsWidth, startsLine, WIDTHS, wrappingOf, type Wrapping } from './wrapping';

/** This many lines are looked at together. */
const SAMPLE_LINES = 200;

interface HardWrapState {
  /** The lines that are held while it is not known whether the log is wrapped. Undefined once it is. */
  sample: Line[] | undefined;
  widest: number;
  wrapping: Wrapping | undefined;
  /** The line that is being put together, and its text. */
  open: Line;
  text: string;
}

/** Finds out whether a log is wrapped, and if so joins its lines again. */
export class HardWrap {
  state: HardWrapState = { sample: [], widest: 0, wrapping: undefined, open: [], text: '' };
  readonly #onLine: (line: Line) => void;

  constructor(onLine: (line: Line) => void) {
    this.#onLine = onLine;
  }

  feed(line: Line): void {
    const { sample, wrapping } = this.state;
    if (!sample) return wrapping ? this.#join(line, wrapping) : this.#onLine(line);
    sample.push(line);
    // A terminal shows colour codes as colours, so text that has them was not copied from one.
    if (line[0].text.length > WIDTHS.most || line[0].text.includes('\x1b')) this.stopLooking();
    else if (sample.length >= SAMPLE_LINES) this.#judge(sample, false);
  }

  /** Hands on what is held, for a file that has turned out not to be wrapped. */
  stopLooking(): void {
    const { sample = [] } = this.state;
    this.state.sample = undefined;
    for (const line of sample) this.#onLine(line);
    this.#endLine();
  }

  flush(): void {
    if (this.state.sample) this.#judge(this.state.sample, true);
    this.#endLine();
  }

  #judge(sample: Line[], isLast: boolean): void {
    const { state } = this;
    const texts = sample.map(textOf);
    // Any words above the log may be wider.
    const first = state.widest > 0 ? 0 : texts.findIndex((text, n) => holdsRecord(text, texts.at(n + 1)));
    for (const text of first < 0 ? [] : texts.slice(first))
      if (text.length > state.widest && showsWidth(text)) state.widest = text.length;
    state.wrapping = state.widest >= WIDTHS.least ? wrappingOf(texts, state.widest) : undefined;
    // The last line may go on in the next sample.
    state.sample = state.wrapping ? undefined : sample.splice(sample.length - Number(!isLast));
    for (const line of sample) {
      if (state.wrapping) this.#join(line, state.wrapping);
      else this.#onLine(line);
    }
  }

  #join(line: Line, wrapping: Wrapping): void {
    const { state } = this;
    const last = state.open.at(-1);
    const text = textOf(line);
    const mayGoOn =
      last?.line === line[0].line - 1 && state.text.length < MAX_RECORD_CHARS && !startsLine(text, state.text);
    const joint = mayGoOn ? jointAfter(last.text, text, wrapping) : undefined;
    // Where messages have several lines, one of those may end at the edge by chance.
    if (mayGoOn && joint !== '' && holdsRecord(state.text)) wrapping.isCertain = false;
    if (joint === undefined) this.#endLine();
    else if (joint === ' ') state.open.push(...decodeLine(state.open.splice(-1), Escape.lostSpace));
    state.open.push(...line);
    state.text += (joint ?? '') + text;
  }

  #endLine(): void {
    const { state } = this;
    if (state.open.length === 0) return;
    this.#onLine(state.open);
    [state.open, state.text] = [[], ''];
  }
}
