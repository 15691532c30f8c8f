import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { firstIndex } from '../../util/search';

const PAGE_CHARS = 4 * 1024 ** 2;

/**
 * The records of all logs in time order, divided into pages. A record's rank is its index in that order. Records with
 * equal or unknown times keep their file order.
 */
export class MergedOrder {
  /**
   * Records are numbered consecutively across all logs. This holds the number of each log's first record, and then the
   * total.
   */
  readonly #firsts: number[] = [0];
  readonly #numbers: Uint32Array;
  readonly #ranks: Uint32Array;
  readonly #pageStarts: number[] = [0];

  constructor(investigation: Investigation) {
    const { logs } = investigation;
    for (const [source, log] of logs.entries()) this.#firsts.push(this.#firsts[source] + log.count);
    const times = new Float64Array(this.count);
    const sizes = new Uint32Array(this.count);
    for (const [source, log] of logs.entries()) {
      const { start } = investigation.periods[source];
      const starts = log.index.first.start;
      // A record without a time stays right after the previous record, and a log without any times comes last.
      let latest = Number.isNaN(start) ? Number.MAX_VALUE : start;
      for (let record = 0, number = this.#firsts[source]; record < log.count; record++, number++) {
        const time = investigation.time({ source, record });
        times[number] = latest = Number.isNaN(time) ? latest : time;
        if (record + 1 < log.count) sizes[number] = Math.max(0, starts.get(record + 1) - starts.get(record));
      }
    }
    // Sort a plain array, not a typed one: its sort is stable, and fast on stretches that are already in order.
    this.#numbers = Uint32Array.from([...times.keys()].sort((a, b) => times[a] - times[b]));
    this.#ranks = new Uint32Array(this.count);
    let filled = 0;
    this.#numbers.forEach((number, rank) => {
      this.#ranks[number] = rank;
      if (filled >= PAGE_CHARS) {
        this.#pageStarts.push(rank);
        filled = 0;
      }
      filled += sizes[number];
    });
  }

  get count(): number {
    return this.#firsts[this.#firsts.length - 1];
  }

  refAt(rank: number): Ref {
    const number = this.#numbers[rank];
    const source = firstIndex(this.#firsts.length, (n) => this.#firsts[n] > number) - 1;
    return { source, record: number - this.#firsts[source] };
  }

  rankOf({ source, record }: Ref): number {
    return this.#ranks[this.#firsts[source] + record];
  }

  pageOf(rank: number): number {
    return firstIndex(this.#pageStarts.length, (page) => this.#pageStarts[page] > rank) - 1;
  }

  ranksIn(page: number): [first: number, past: number] {
    return [this.#pageStarts.at(page) ?? this.count, this.#pageStarts.at(page + 1) ?? this.count];
  }
}

const orders = new WeakMap<Investigation, MergedOrder>();

export function mergedOrder(investigation: Investigation): MergedOrder {
  let order = orders.get(investigation);
  if (!order) orders.set(investigation, (order = new MergedOrder(investigation)));
  return order;
}
