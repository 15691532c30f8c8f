import { ENTRIES, type CatalogueEntry } from '../catalogue/entries';
import type { Latin1Chunk } from '../log/latin1Chunk';
import type { ScanListener } from '../log/log';
import type { LogRecord } from '../log/record';
import type { RecordIndex } from '../log/recordIndex';
import { parseTrace } from '../trace/parseTrace';
import type { Trace } from '../trace/trace';
import { Column } from '../util/column';
import { StringTable } from '../util/strings';
import { auditMatches } from './auditMatches';
import { auditRequest } from './auditRequest';
import { httplogRequest, httpTiming, mayMatter, type HttpRequest } from './httpTiming';
import { KnownBlocks } from './knownBlocks';
import { meaningOf, type Meaning } from './message';
import type { MessageMatch, Timing } from './observations';
import { TimingTable } from './timingTable';
import { TraceTimings } from './traceTiming';

const ENTRY_IDS = new Map<CatalogueEntry | undefined, number>(ENTRIES.map((entry, n) => [entry, n + 1]));

interface KnownMeaning extends Meaning {
  /** Its index in `LEVELS`. */
  level: number;
  entryId: number;
}

/** Turns each record, as it is scanned, into what the diagnosis needs of it. Settings play no part here. */
export class Observer implements ScanListener {
  readonly timings = new TimingTable();
  readonly matches: MessageMatch[] = [];
  /** The record of each match. A repeated message repeats the same match. */
  readonly matchedRecords: number[] = [];
  readonly #entries = new Column(Uint16Array);
  readonly #strings = new StringTable();
  readonly #traces = new TraceTimings(this.#strings);
  readonly #blocks = new KnownBlocks();
  /** By the id of the record's phrase. */
  readonly #meanings: (KnownMeaning | undefined)[] = [];

  entry(record: number): CatalogueEntry | undefined {
    const id = this.#entries.get(record);
    return id === 0 ? undefined : ENTRIES[id - 1];
  }

  checkpoint(): () => void {
    const [timings, matches] = [this.timings.count, this.matches.length];
    return () => {
      this.timings.truncate(timings);
      this.matches.length = this.matchedRecords.length = matches;
    };
  }

  onRepeat(row: number, phrase: number, level: number): boolean {
    const meaning = this.#meanings[phrase];
    if (meaning?.level !== level) return false;
    this.#note(row, meaning);
    return true;
  }

  knownBlockEnd(chunk: Latin1Chunk, start: number): number {
    return this.#blocks.find(chunk, start);
  }

  onBlock(row: number, time: number, chunk: Latin1Chunk, start: number, end: number): number {
    const known = this.#blocks.found;
    const trace = (known?.trace ?? parseTrace(chunk.text.slice(start, end))) as Trace;
    if (!known) this.#blocks.learn(chunk, start, end);
    this.#entries.set(row, 0);
    this.#time(known ? this.#traces.timingOfRepeat(row, time, known) : this.#traces.timingOf(row, time, trace));
    return trace.lines.length;
  }

  onRecord(record: LogRecord, index: RecordIndex, phrase: number): void {
    const row = record.index;
    this.#entries.set(row, 0);
    const trace = parseTrace(record.message);
    if (trace) return this.#time(this.#traces.timingOf(row, index.time.get(row), trace));
    if (record.head.format === 'audit') return this.#audit(record);

    const { entry, matches } = meaningOf(record, this.#strings);
    const meaning = { entry, matches, level: index.level.get(row), entryId: ENTRY_IDS.get(entry) ?? 0 };
    this.#note(row, meaning);
    if (entry?.marker === 'http-request') {
      if (mayMatter(record.text)) this.#request(record, httplogRequest(record));
    } else if (phrase > 0) {
      while (this.#meanings.length < phrase) this.#meanings.push(undefined);
      this.#meanings[phrase] = meaning;
    }
  }

  #audit(record: LogRecord): void {
    const request = auditRequest(record);
    if (!request) return;
    const matches = auditMatches(record, request, this.#strings);
    this.#note(record.index, { matches, entryId: ENTRY_IDS.get(matches.at(0)?.entry) ?? 0 });
    this.#request(record, request);
  }

  #note(row: number, { entryId, matches }: Pick<KnownMeaning, 'entryId' | 'matches'>): void {
    this.#entries.set(row, entryId);
    for (let n = 0; n < matches.length; n++) {
      this.matches.push(matches[n]);
      this.matchedRecords.push(row);
    }
  }

  #request(record: LogRecord, request: HttpRequest | undefined): void {
    this.#time(request && httpTiming(record, request, this.#strings));
  }

  #time(timing: Timing | undefined): void {
    if (timing) this.timings.add(timing);
  }
}
