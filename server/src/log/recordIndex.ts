import type { Source } from '../source/source';
import { Column, SplitColumn } from '../util/column';
import { StringTable } from '../util/strings';
import { CODEC_BITS, decode } from './escapes';
import type { Line, Piece } from './line';

const STARTS_LINE = 1 << CODEC_BITS;
const HAS_NEXT = 2 << CODEC_BITS;

/** Where pieces lie in the file. */
class PieceTable {
  readonly start = new SplitColumn(Uint32Array);
  readonly length = new SplitColumn(Uint16Array);
  readonly line = new Column(Uint32Array);
  readonly column = new Column(Uint32Array);
  /** The codec, and the two flags above. */
  readonly flags = new Column(Uint16Array);

  write(row: number, piece: Piece, flags: number): void {
    this.start.set(row, piece.start);
    this.length.set(row, piece.raw.length);
    this.line.set(row, piece.line);
    this.column.set(row, piece.column);
    this.flags.set(row, piece.codec | flags);
  }

  read(row: number, source: Source): Piece {
    const start = this.start.get(row);
    const raw = source.read(start, start + this.length.get(row));
    const codec = this.flags.get(row) % STARTS_LINE;
    return { raw, text: decode(raw, codec), codec, start, line: this.line.get(row), column: this.column.get(row) };
  }
}

/** One row per record, in the order in which the records start in the file. It holds no text of the log. */
export class RecordIndex {
  count = 0;
  readonly time = new Column(Float64Array);
  /** Indexes into `LEVELS` and `FORMATS`. */
  readonly level = new Column(Uint8Array);
  readonly format = new Column(Uint8Array);
  /** 1 for a Trace block with its header. */
  readonly trace = new Column(Uint8Array);
  /** Ids in `sites` and `writers`. */
  readonly site = new SplitColumn(Uint16Array);
  readonly writer = new Column(Uint32Array);
  readonly sites = new StringTable();
  readonly writers = new StringTable();

  /** Each record's first piece, by record. Most records have no other. */
  readonly first = new PieceTable();
  readonly #further = new PieceTable();
  /** By record, the row of its second piece; 0 for none. */
  readonly #second = new Column(Uint32Array);
  #furtherCount = 1;
  /** Sites that came with a record that was dropped, and may never have come again. */
  readonly #droppedSites = new Set<number>();

  describe(record: number, level: number, format: number, isTrace: boolean, site: number): void {
    this.level.set(record, level);
    this.format.set(record, format);
    this.trace.set(record, isTrace ? 1 : 0);
    this.site.set(record, site);
  }

  writeLines(record: number, lines: Line[]): void {
    const single = lines.length === 1 && lines[0].length === 1;
    this.first.write(record, lines[0][0], 0);
    this.#second.set(record, single ? 0 : this.#furtherCount);
    if (single) return;
    for (let n = 0; n < lines.length; n++) {
      const line = lines[n];
      for (let p = n === 0 ? 1 : 0; p < line.length; p++) {
        const isLast = n === lines.length - 1 && p === line.length - 1;
        this.#further.write(this.#furtherCount++, line[p], (p === 0 ? STARTS_LINE : 0) | (isLast ? 0 : HAS_NEXT));
      }
    }
  }

  readLines(record: number, source: Source): Line[] {
    const lines = [[this.first.read(record, source)]];
    this.#eachFurther(record, (row) => {
      if (this.#further.flags.get(row) & STARTS_LINE) lines.push([]);
      lines[lines.length - 1].push(this.#further.read(row, source));
    });
    return lines;
  }

  /** The first and last of the file's lines that hold a part of the record. */
  lineSpan(record: number): [first: number, last: number] {
    let first = this.first.line.get(record);
    let last = first;
    this.#eachFurther(record, (row) => {
      first = Math.min(first, this.#further.line.get(row));
      last = Math.max(last, this.#further.line.get(row));
    });
    return [first, last];
  }

  /** How many lines the record's own text has. */
  lineCount(record: number): number {
    let count = 1;
    this.#eachFurther(record, (row) => (count += this.#further.flags.get(row) & STARTS_LINE ? 1 : 0));
    return count;
  }

  /** Those of `sites` that a record has. */
  sitesInUse(): string[] {
    return this.sites.values.filter((_, site) => {
      if (!this.#droppedSites.has(site)) return true;
      for (let row = 0; row < this.count; row++) if (this.site.get(row) === site) return true;
      return false;
    });
  }

  /** Returns a function that drops whatever is added from now on. */
  checkpoint(): () => void {
    const [count, furtherCount, siteCount] = [this.count, this.#furtherCount, this.sites.values.length];
    return () => {
      for (let site = siteCount; site < this.sites.values.length; site++) this.#droppedSites.add(site);
      const { start, length, column, flags } = this.first;
      const sparse = [this.format, this.trace, this.site, this.writer, start, length, column, flags, this.#second];
      for (let record = count; record < this.count; record++) for (const each of sparse) each.set(record, 0);
      this.count = count;
      this.#furtherCount = furtherCount;
    };
  }

  #eachFurther(record: number, visit: (row: number) => unknown): void {
    for (let row = this.#second.get(record); row !== 0; row = this.#further.flags.get(row) & HAS_NEXT ? row + 1 : 0) {
      visit(row);
    }
  }
}
