import type { TimeRange } from '../../../server/src/protocol/common';
import type { TimelineRange } from '../../../server/src/protocol/server/timeline';
import { around, contains, lengthOf, middleOf } from './viewport';

/** The range that is fetched for drawing is this many times as long as the visible range. */
const FETCH_FACTOR = 2;

interface Page {
  /** Undefined while there is nothing to show. */
  view: () => TimeRange | undefined;
  /** Whether the user is still panning or zooming. */
  isMoving: () => boolean;
  /** `factor` is how many times wider than the chart the range would be drawn. */
  query: (range: TimeRange, factor: number) => Promise<TimelineRange>;
  receive: (use: 'data' | 'visible', result: TimelineRange) => void;
  fail: (error: unknown) => void;
}

/** Fetches the page's data: for drawing, with a margin, and for exactly the visible range once movement stops. */
export class Ranges {
  readonly #page: Page;
  #fetched: TimeRange | undefined;
  #isFetching = false;
  #isVisibleStale = true;

  constructor(page: Page) {
    this.#page = page;
  }

  expireData(): void {
    this.#fetched = undefined;
  }

  expireVisible(): void {
    this.#isVisibleStale = true;
  }

  /** Fetches whichever is out of date, one request at a time, until both match the visible range. */
  fetch(): void {
    const view = this.#page.view();
    if (this.#isFetching || !view) return;
    const forDrawing = !this.#fetched || !isCoveredBy(view, this.#fetched);
    if (!forDrawing && (!this.#isVisibleStale || this.#page.isMoving())) return;
    const factor = forDrawing ? FETCH_FACTOR : 1;
    const range = around(middleOf(view), lengthOf(view) * factor);
    if (forDrawing) this.#fetched = range;
    else this.#isVisibleStale = false;
    this.#isFetching = true;
    this.#page.query(range, factor).then(
      (result) => {
        this.#isFetching = false;
        this.#page.receive(forDrawing ? 'data' : 'visible', result);
        this.fetch();
      },
      (error: unknown) => {
        this.#isFetching = false;
        this.#fetched = undefined;
        this.#page.fail(error);
      },
    );
  }
}

/**
 * Whether the fetched range still has some margin around `view`, and was fetched in enough detail for that zoom level.
 */
function isCoveredBy(view: TimeRange, fetched: TimeRange): boolean {
  const length = lengthOf(view);
  return contains(fetched, around(middleOf(view), length * 1.4)) && lengthOf(fetched) < length * FETCH_FACTOR * 1.3;
}
