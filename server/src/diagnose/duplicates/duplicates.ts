// Several logs may hold the same records: a copy, overlapping captures, or klog's files for each severity.
import type { ObservedLog } from '../../observe/observedLog';
import { connectedGroups, groupBy, memoized } from '../../util/collections';
import type { Ref } from '../incident';
import { equalRecords } from './equalRecords';
import { inOrder, sharedRecords, type SharedRecords } from './sharedRecords';
import { streamsOf, type Stream } from './stream';
import { suspectsOf } from './suspects';

/** Bounds the work for a stream that has times in common with many others by chance. */
const MOST_FALSE_SUSPECTS = 4;

/** A stream, and an earlier one that it shares records with. */
type Link = [Stream, Stream];

/** The duplicates in one log. */
interface Copy {
  count: number;
  /** The logs that have their originals. */
  sources: Set<number>;
  /** By record, the source of its original plus one, or 0 if it is no duplicate. */
  source: Uint32Array;
  record: Uint32Array;
}

/** Which records repeat one of another log. Equal records within one log are separate events. */
export class Duplicates {
  /** The groups of streams that come from one process, each with its most complete stream first. */
  readonly twinStreams: Stream[][];
  readonly #copies: (Copy | undefined)[];
  readonly #countByStream = new Map<Stream, number>();
  readonly #twins = new Map<number, number[]>();

  constructor(logs: readonly ObservedLog[]) {
    this.#copies = logs.map(() => undefined);
    const streams = logs.length > 1 ? streamsOf(logs) : [];
    const links = this.#linkByTimes(streams);
    const sourceLinks = links.map(([a, b]): [number, number] => [a.source, b.source]);
    for (const group of connectedGroups([...logs.keys()], sourceLinks))
      for (const source of group) this.#twins.set(source, group);
    this.twinStreams = connectedGroups(streams, links.concat(this.#linkByNames(streams, new Set(links.flat()))));
  }

  has(source: number, record: number): boolean {
    return (this.#copies[source]?.source[record] ?? 0) > 0;
  }

  /** The record that is counted in this one's place, or else `ref` itself. */
  originalOf(ref: Ref): Ref {
    const copy = this.#copies[ref.source];
    const source = copy?.source[ref.record];
    return copy && source ? { source: source - 1, record: copy.record[ref.record] } : ref;
  }

  countIn(source: number): number {
    return this.#copies[source]?.count ?? 0;
  }

  /** The logs that have the originals of a log's duplicates. */
  repeatedBy(source: number): number[] {
    return [...(this.#copies[source]?.sources ?? [])];
  }

  /** A log and all that share records with it, directly or through others, in ascending order. */
  twinsOf(source: number): number[] {
    return this.#twins.get(source) ?? [source];
  }

  /** Whether all of a stream's records are duplicates. */
  isCopied(stream: Stream): boolean {
    return this.#countByStream.get(stream) === stream.records.length;
  }

  #linkByTimes(streams: Stream[]): Link[] {
    const ordered = memoized(inOrder);
    const links: Link[] = [];
    for (const [stream, suspects] of suspectsOf(streams)) {
      let triesLeft = MOST_FALSE_SUSPECTS;
      for (const suspect of suspects) {
        if (triesLeft === 0 || this.isCopied(stream)) break;
        const shared = sharedRecords(ordered(stream), ordered(suspect));
        if (shared) {
          this.#add(stream, suspect, shared);
          links.push([stream, suspect]);
        } else triesLeft--;
      }
    }
    return links;
  }

  /** In files that are known to be twins, one name means one writer. That settles the records without precise times. */
  #linkByNames(streams: Stream[], linked: Set<Stream>): Link[] {
    const nameOf = ({ log, source, writer }: Stream): string =>
      `${this.twinsOf(source)[0]} ${log.index.writers.values[writer]}`;
    const untimedPart = memoized((stream: Stream): Stream => ({
      ...stream,
      records: stream.records.filter((record) => Number.isNaN(stream.log.time(record))),
    }));
    return [...groupBy(streams, nameOf).values()].flatMap(([first, ...others]) =>
      others.flatMap((stream): Link[] => {
        if (this.isCopied(stream)) return [];
        const shared = linked.has(stream)
          ? equalRecords(untimedPart(stream), untimedPart(first))
          : equalRecords(stream, first);
        if (shared.copies.length === 0) return [];
        this.#add(stream, first, shared);
        return linked.has(stream) ? [] : [[stream, first]];
      }),
    );
  }

  #add(stream: Stream, earlier: Stream, { copies, originals }: SharedRecords): void {
    const copy = (this.#copies[stream.source] ??= {
      count: 0,
      sources: new Set(),
      source: new Uint32Array(stream.log.count),
      record: new Uint32Array(stream.log.count),
    });
    const countBefore = copy.count;
    copies.forEach((record, n) => {
      const original = this.originalOf({ source: earlier.source, record: originals[n] });
      if (this.has(stream.source, record) || original.source === stream.source) return;
      copy.source[record] = original.source + 1;
      copy.record[record] = original.record;
      copy.sources.add(original.source);
      copy.count++;
    });
    this.#countByStream.set(stream, (this.#countByStream.get(stream) ?? 0) + copy.count - countBefore);
  }
}
