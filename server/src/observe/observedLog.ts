import type { CatalogueEntry } from '../catalogue/entries';
import { FORMATS, LEVELS, type Level } from '../log/head';
import { Log } from '../log/log';
import { looksBinary } from '../source/encoding';
import type { Source } from '../source/source';
import { extent, histogram } from '../util/column';
import { componentsOf } from './component';
import type { MessageMatch } from './observations';
import { Observer } from './observer';
import type { TimingTable } from './timingTable';

/** The last minor version in which other programs write the apiserver's start line. */
const LAST_SHARED_START_LINE = 20;

export interface Tally {
  records: number;
  levels: Record<Level, number>;
  traces: number;
  /** Records in no known format. */
  unparsed: number;
  /** The earliest and latest time; NaN in a log without times. */
  start: number;
  end: number;
}

/** The end of a journal line's writer. */
const NODE_PROGRAM = / (?:kubelet|k3s|rke2|k0s|containerd|crio)$/;

/** A log and what was observed in it. Both only grow, as `scan` reads more. */
export class ObservedLog extends Log {
  readonly #observer: Observer;

  constructor(source: Source, now?: number) {
    const observer = new Observer();
    super(source, observer, now);
    this.#observer = observer;
  }

  get timings(): Pick<TimingTable, 'count' | 'operations' | 'at'> {
    return this.#observer.timings;
  }

  get matches(): readonly MessageMatch[] {
    return this.#observer.matches;
  }

  /** The record of each of `matches`. */
  get matchedRecords(): readonly number[] {
    return this.#observer.matchedRecords;
  }

  /** A record's entry. For a message that only wraps a known error, it is that error's entry. */
  entry(record: number): CatalogueEntry | undefined {
    return this.#observer.entry(record);
  }

  /** Such as `kube-apiserver`, `etcd` or `audit`. A dump or a k3s journal has several; an unknown program's log has none. */
  components(): string[] {
    const started = new Set(this.matches.filter(({ entry }) => entry?.component).map(({ entry }) => entry?.component));
    // Old kubelets and schedulers write the same start line as the apiserver, so that line is a last resort.
    const announced = [...started].filter((name) => name !== undefined).filter((name) => name !== 'kube-apiserver');
    if (this.timings.operations.some(({ role }) => role === 'handler')) announced.push('kube-apiserver');
    const found = componentsOf(this, announced);
    const isApiserver = ({ entry, values }: MessageMatch): boolean =>
      entry?.component === 'kube-apiserver' && Number(values.version?.split('.')[1]) > LAST_SHARED_START_LINE;
    return found.length === 0 && this.matches.some(isApiserver) ? ['kube-apiserver'] : found;
  }

  /** Takes one pass over the index. */
  tally(): Tally {
    const { index } = this;
    const [levels, formats, traceLines] = [index.level, index.format, index.trace].map((column) =>
      histogram(column, index.count),
    );
    const traces = index.count - traceLines[0];
    const { start, end } = extent(index.time, index.count);
    const unparsed = formats[FORMATS.indexOf('unparsed')];
    return {
      levels: Object.fromEntries(LEVELS.map((level, n) => [level, levels[n]])) as Tally['levels'],
      traces,
      unparsed,
      records: index.count,
      start,
      end,
    };
  }

  /**
   * Why there is nothing to analyse here, if so. A tool's output that quotes a known error is worth analysing, and so
   * is the journal of a node's program.
   */
  whyNoLog(): string | undefined {
    if (this.count === 0) return 'it is empty';
    for (let record = 0; record < this.count; record++) {
      const format = this.format(record);
      if (format === 'unparsed') continue;
      if (format !== 'other' || this.entry(record)?.kind || NODE_PROGRAM.test(this.writer(record))) return undefined;
    }
    if (this.matches.some(({ entry }) => entry?.quotable)) return undefined;
    if (looksBinary(this.source.read(0, 8192))) return 'it is a binary file, not a log';
    return 'it holds no klog, JSON, zap, logfmt or other records that Kubernetes and its tools write';
  }
}
