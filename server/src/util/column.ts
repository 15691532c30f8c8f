type Page = Float64Array | Uint32Array | Uint16Array | Uint8Array;

const PAGE_BITS = 14;
const PAGE_ROWS = 1 << PAGE_BITS;
const PAGE_MASK = PAGE_ROWS - 1;
const FIRST_ROWS = 16;

/**
 * A growable array of numbers. It is paged, so a large column is never copied, and a page of zeros is never allocated.
 * The first page starts small and doubles, because a folder may hold thousands of short logs.
 */
export class Column {
  readonly #pages: (Page | undefined)[] = [];
  readonly #Page: new (length: number) => Page;
  /** The length of every page. It is less than `PAGE_ROWS` only while there is no page but the first. */
  #pageRows = FIRST_ROWS;

  constructor(page: new (length: number) => Page) {
    this.#Page = page;
  }

  get(row: number): number {
    const page = this.#pages[row >>> PAGE_BITS];
    const at = row & PAGE_MASK;
    return page !== undefined && at < this.#pageRows ? page[at] : 0;
  }

  /** The first `count` rows, a page at a time: a loop over a page is several times quicker than one over `get`. */
  *pages(count: number): Iterable<Page> {
    for (let first = 0; first < count; first += PAGE_ROWS) {
      const rows = Math.min(PAGE_ROWS, count - first);
      const page = this.#pages[first >>> PAGE_BITS];
      yield page !== undefined && rows <= page.length ? page.subarray(0, rows) : this.#padded(page, rows);
    }
  }

  set(row: number, value: number): void {
    const page = this.#pages[row >>> PAGE_BITS];
    const at = row & PAGE_MASK;
    if (page !== undefined && at < this.#pageRows) page[at] = value;
    else if (value !== 0) this.#growTo(row)[at] = value;
  }

  /** Makes room for `row`, and returns its page. */
  #growTo(row: number): Page {
    while (this.#pageRows <= row && this.#pageRows < PAGE_ROWS) this.#pageRows *= 2;
    const first = this.#pages[0];
    if (first && first.length < this.#pageRows) this.#pages[0] = this.#padded(first, this.#pageRows);
    return (this.#pages[row >>> PAGE_BITS] ??= new this.#Page(this.#pageRows));
  }

  /** A copy of a page, filled up with zeros. */
  #padded(page: Page | undefined, rows: number): Page {
    const padded = new this.#Page(rows);
    if (page) padded.set(page);
    return padded;
  }
}

/** Whole numbers that nearly always fit the page type. The high part has its own column, which then stays unallocated. */
export class SplitColumn {
  readonly #low: Column;
  readonly #high = new Column(Uint32Array);
  readonly #base: number;
  #hasHigh = false;

  constructor(page: typeof Uint16Array | typeof Uint32Array) {
    this.#low = new Column(page);
    this.#base = 256 ** page.BYTES_PER_ELEMENT;
  }

  get(row: number): number {
    return this.#low.get(row) + (this.#hasHigh ? this.#high.get(row) * this.#base : 0);
  }

  set(row: number, value: number): void {
    this.#low.set(row, value);
    if (value >= this.#base) this.#hasHigh = true;
    if (this.#hasHigh) this.#high.set(row, Math.floor(value / this.#base));
  }
}

/** How many of the first `count` rows of a column of bytes have each value. */
export function histogram(column: Column, count: number): Uint32Array {
  const counts = new Uint32Array(256);
  for (const page of column.pages(count)) countInto(counts, page);
  return counts;
}

function countInto(counts: Uint32Array, page: Page): void {
  // By runs, as most rows are like the one before.
  for (let from = 0, n = 0; from < page.length; from = n) {
    const value = page[from];
    while (n < page.length && page[n] === value) n++;
    counts[value] += n - from;
  }
}

/** The least and greatest of the first `count` rows, NaN aside; NaN if there is no other. */
export function extent(column: Column, count: number): { start: number; end: number } {
  const found = { start: Infinity, end: -Infinity };
  for (const page of column.pages(count)) widen(found, page);
  return found.start <= found.end ? found : { start: NaN, end: NaN };
}

function widen(found: { start: number; end: number }, page: Page): void {
  for (let n = 0; n < page.length; n++) {
    if (page[n] < found.start) found.start = page[n];
    if (page[n] > found.end) found.end = page[n];
  }
}
