import { CULPRITS, type Culprit } from '../trace/culprit';
import { Column } from '../util/column';
import type { Operation, Timing } from './observations';

const CULPRIT_NAMES = Object.keys(CULPRITS) as Culprit[];
/** 24 days. No request lasts that long. */
const LONGEST_MS = 2 ** 31 - 1;

/** One log's timings, in columns: as objects they would take four times the memory. */
export class TimingTable {
  readonly operations: Operation[] = [];
  readonly #record = new Column(Uint32Array);
  readonly #lead = new Column(Uint32Array);
  readonly #duration = new Column(Uint32Array);
  readonly #culprit = new Column(Uint8Array);
  readonly #culpritTime = new Column(Uint32Array);
  readonly #auditKey = new Column(Uint32Array);
  readonly #status = new Column(Uint16Array);
  /** By row, for the few that called a webhook. */
  readonly #webhooks = new Map<number, Pick<Timing, 'webhook' | 'calls'>>();

  get count(): number {
    return this.operations.length;
  }

  add(timing: Timing): void {
    const row = this.operations.push(timing.operation) - 1;
    this.#record.set(row, timing.record);
    this.#lead.set(row, Math.min(timing.lead, LONGEST_MS));
    this.#duration.set(row, Math.min(timing.duration, LONGEST_MS));
    this.#culprit.set(row, CULPRIT_NAMES.indexOf(timing.culprit));
    this.#culpritTime.set(row, Math.min(timing.culpritTime, LONGEST_MS));
    this.#auditKey.set(row, timing.auditKey);
    this.#status.set(row, timing.status);
    if (timing.calls) this.#webhooks.set(row, { webhook: timing.webhook, calls: timing.calls });
  }

  at(row: number): Timing {
    const called = this.#webhooks.get(row);
    return {
      record: this.#record.get(row),
      operation: this.operations[row],
      // A lead may be negative.
      lead: this.#lead.get(row) | 0,
      duration: this.#duration.get(row),
      culprit: CULPRIT_NAMES[this.#culprit.get(row)],
      culpritTime: this.#culpritTime.get(row),
      webhook: called?.webhook ?? '',
      calls: called?.calls,
      auditKey: this.#auditKey.get(row),
      status: this.#status.get(row),
    };
  }

  /** Keeps the first `count`. */
  truncate(count: number): void {
    for (let row = count; row < this.count; row++) this.#webhooks.delete(row);
    this.operations.length = count;
  }
}
