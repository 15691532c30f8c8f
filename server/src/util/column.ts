type Page = Float64Array | Uint32Array | Uint16Array | Uint8Array;

const PAGE_BITS = 14;
const PAGE_MASK = (1 << PAGE_BITS) - 1;

/** A growable array of numbers. It is paged, so growing never copies, and a page of zeros is never allocated. */
export class Column {
  readonly #pages: (Page | undefined)[] = [];
  readonly #Page: new (length: number) => Page;

  constructor(page: new (length: number) => Page) {
    this.#Page = page;
  }

  get(row: number): number {
    const page = this.#pages[row >>> PAGE_BITS];
    return page === undefined ? 0 : page[row & PAGE_MASK];
  }

  /** The first `count` rows, a page at a time: a loop over a page is several times quicker than one over `get`. */
  *pages(count: number): Iterable<Page> {
    for (let first = 0; first < count; first += PAGE_MASK + 1) {
      yield (this.#pages[first >>> PAGE_BITS] ?? new this.#Page(PAGE_MASK + 1)).subarray(0, count - first);
    }
  }

  set(row: number, value: number): void {
    const page = this.#pages[row >>> PAGE_BITS];
    if (page !== undefined) page[row & PAGE_MASK] = value;
    else if (value !== 0) this.pageOf(row)[row & PAGE_MASK] = value;
  }

  /** The page that holds `row`, at `row & PAGE_MASK`. Writing to it is quicker than `set`, which serves every type. */
  pageOf(row: number): Page {
    return (this.#pages[row >>> PAGE_BITS] ??= new this.#Page(PAGE_MASK + 1));
  }
}

/** Whole numbers that nearly always fit the page type. The high part has its own column, which then stays unallocated. */
export class SplitColumn {
  readonly low: Column;
  readonly #high = new Column(Uint32Array);
  readonly #base: number;
  #hasHigh = false;

  constructor(page: typeof Uint16Array | typeof Uint32Array) {
    this.low = new Column(page);
    this.#base = 256 ** page.BYTES_PER_ELEMENT;
  }

  get(row: number): number {
    return this.low.get(row) + (this.#hasHigh ? this.#high.get(row) * this.#base : 0);
  }

  set(row: number, value: number): void {
    this.low.set(row, value);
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
