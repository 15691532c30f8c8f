import { ENTRIES, type CatalogueEntry } from '../catalogue/entries';
import type { ScanListener } from '../log/log';
import type { LogRecord } from '../log/record';
import type { RecordIndex } from '../log/recordIndex';
import { parseTrace } from '../trace/parseTrace';
import { Column } from '../util/column';
import { auditMatches } from './auditMatches';
import { auditRequest } from './auditRequest';
import { httplogRequest, httpTiming, mayMatter, type HttpRequest } from './httpTiming';
import { meaningOf, type Meaning } from './message';
import type { MessageMatch, Timing } from './observations';
import { TimingTable } from './timingTable';
import { traceTimingOf } from './traceTiming';

const ENTRY_IDS = new Map<CatalogueEntry | undefined, number>(ENTRIES.map((entry, n) => [entry, n + 1]));

/** Turns each record, as it is scanned, into what the diagnosis needs of it. Settings play no part here. */
export class Observer implements ScanListener {
  readonly timings = new TimingTable();
  readonly matches: MessageMatch[] = [];
  /** The record of each match. A repeated message repeats the same match. */
  readonly matchedRecords: number[] = [];
  readonly #entries = new Column(Uint16Array);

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

  onRecord(record: LogRecord, index: RecordIndex): void {
    const row = record.index;
    this.#entries.set(row, 0);
    const trace = parseTrace(record.message);
    if (trace) return this.#time(traceTimingOf(row, index.time.get(row), trace));
    if (record.head.format === 'audit') return this.#audit(record);

    const meaning = meaningOf(record);
    this.#note(row, meaning);
    if (meaning.entry?.marker === 'http-request' && mayMatter(record.text))
      this.#request(record, httplogRequest(record));
  }

  #audit(record: LogRecord): void {
    const request = auditRequest(record);
    if (!request) return;
    const matches = auditMatches(record, request);
    this.#note(record.index, { matches, entry: matches.at(0)?.entry });
    this.#request(record, request);
  }

  #note(row: number, { entry, matches }: Meaning): void {
    this.#entries.set(row, ENTRY_IDS.get(entry) ?? 0);
    for (let n = 0; n < matches.length; n++) {
      this.matches.push(matches[n]);
      this.matchedRecords.push(row);
    }
  }

  #request(record: LogRecord, request: HttpRequest | undefined): void {
    this.#time(request && httpTiming(record, request));
  }

  #time(timing: Timing | undefined): void {
    if (timing) this.timings.add(timing);
  }
}
