import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { LEVELS, type Level } from '../../log/head';
import type { TimeRange } from '../../protocol/common';
import { isUnderstood } from '../explain/explain';
import { ShapeTally } from './shapeTallies';

const PLOT_STEPS = 24;
const MAX_SAMPLES = 32;

/** `explained`: the catalogue or an incident says what the message means. */
export type PatternStatus = 'routine' | 'explained' | 'unknown';

/** The records of one message shape: how many, when, and what is known about them. */
export class Pattern extends ShapeTally {
  /** How many records there are in each of equal parts of the period. */
  readonly plot: number[] = new Array<number>(PLOT_STEPS).fill(0);
  /** Records at equal steps, from the first on. */
  samples: Ref[] = [];
  start = NaN;
  end = NaN;
  #sampleStep = 1;
  #level = 0;
  #isKnown = false;
  readonly #period: TimeRange;

  /** `isMixed`: it stands for many rare shapes, and `shape` only says which. */
  constructor(
    readonly shape: string,
    period: TimeRange,
    readonly isMixed: boolean,
  ) {
    super();
    this.#period = period;
  }

  override add(investigation: Investigation, ref: Ref): void {
    if (this.count % this.#sampleStep === 0) this.#sample(ref);
    super.add(investigation, ref);
    const log = investigation.logs[ref.source];
    this.#level = Math.max(this.#level, log.index.level.get(ref.record));
    this.#isKnown ||=
      log.entry(ref.record) !== undefined || log.isTrace(ref.record) || log.format(ref.record) === 'audit';
    const time = investigation.time(ref);
    if (Number.isNaN(time)) return;
    if (!(time >= this.start)) this.start = time;
    if (!(time <= this.end)) this.end = time;
    const { start, end } = this.#period;
    const step = Math.floor((PLOT_STEPS * (time - start)) / (end - start)) || 0;
    this.plot[Math.max(0, Math.min(step, PLOT_STEPS - 1))]++;
  }

  /** The highest of its records. */
  get level(): Level {
    return LEVELS[this.#level];
  }

  get status(): PatternStatus {
    if (this.concern === 0) return 'routine';
    if (this.isMixed) return 'unknown';
    return this.#isKnown || (this.incident && isUnderstood(this.incident)) ? 'explained' : 'unknown';
  }

  #sample(ref: Ref): void {
    if (this.samples.length === MAX_SAMPLES) {
      this.samples = this.samples.filter((_, n) => n % 2 === 0);
      this.#sampleStep *= 2;
    }
    this.samples.push(ref);
  }
}
