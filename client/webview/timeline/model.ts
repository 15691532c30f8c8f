import type { RecordLink, TimeRange } from '../../../server/src/protocol/common';
import type {
  TimelineDetail,
  TimelineQuery,
  TimelineRange,
  TimelineSummary,
} from '../../../server/src/protocol/server/timeline';
import type { TimelineCalls } from '../../../server/src/protocol/webview/timelinePage';
import type { Host, HostEvent } from './host';
import { isSameRecord, type Item } from './items';
import {
  around,
  confined,
  contains,
  framed,
  incidentView,
  including,
  lengthOf,
  middleOf,
  union,
  zoomed,
} from './viewport';

export type Filter = Pick<TimelineQuery, 'laneBy' | 'text' | 'kinds'>;
export type Tab = 'details' | 'breakdown' | 'list';
export type Change = 'summary' | 'view' | 'data' | 'visible' | 'selection' | 'problem' | 'tab';

/** What survives hiding the page and reloading the window. */
export interface Saved {
  /** The session's URI. Tabs that users have open store it under this name. */
  root: string;
  filter: Filter;
  tab: Tab;
  view?: TimeRange;
  selected?: RecordLink;
}

const REST_MS = 140;
/** How many views long the range is that is fetched for drawing. */
const FETCHED_VIEWS = 2;

/** The page's state, and the queries that keep it current. */
export class Model {
  readonly #host: Host<Saved>;
  readonly #listeners: [Change[], () => void][] = [];
  #sessionUri = '';
  #fetched: TimeRange | undefined;
  #isFetching = false;
  #isVisibleStale = true;
  #restTimer: number | undefined;
  #selections = 0;
  #loads = 0;
  #width = 800;

  filter: Filter;
  tab: Tab;
  summary: TimelineSummary | undefined;
  view: TimeRange | undefined;
  /** All that the view has passed since it last rested. Lanes stay while they have bars in it. */
  swept: TimeRange | undefined;
  /** For drawing: the view and a margin. */
  data: TimelineRange | undefined;
  /** For the breakdown and the list: exactly the view, once it rests. */
  visible: TimelineRange | undefined;
  detail: TimelineDetail | undefined;
  measured: TimeRange | undefined;
  problem: string | undefined;

  constructor(host: Host<Saved>) {
    this.#host = host;
    const saved = host.getState();
    this.filter = saved?.filter ?? { laneBy: 'client', text: '', kinds: [] };
    this.tab = saved?.tab ?? 'details';
    this.view = this.swept = saved?.view;
  }

  on(changes: Change[], listener: () => void): void {
    this.#listeners.push([changes, listener]);
  }

  receive(event: HostEvent): void {
    if (event.type === 'open') {
      const selected = this.#host.getState()?.selected;
      this.#sessionUri = event.sessionUri;
      this.#save();
      this.#attempt(this.#load(event.focus, selected));
    } else if (event.type === 'changed') this.reload();
    else if (event.type === 'failed') this.#report(event.message);
    else if (event.type === 'focus') this.focusOn(event.link);
    else this.#attempt(this.#select({ uri: event.uri, at: event.at }, true));
  }

  reload(): void {
    this.#attempt(this.#load(undefined, this.detail?.item.link ?? this.#host.getState()?.selected));
  }

  /** The pixels that the view spans. */
  resize(width: number): void {
    if (width <= 0 || width === this.#width) return;
    this.#width = width;
    if (this.data) this.#refetch();
  }

  setView(view: TimeRange): void {
    if (!this.summary?.span) return;
    this.view = confined(view, this.summary.span);
    this.swept = union(this.swept ?? this.view, this.view);
    this.#isVisibleStale = true;
    clearTimeout(this.#restTimer);
    this.#restTimer = window.setTimeout(() => this.#rest(), REST_MS);
    this.#emit('view');
    this.#fetch();
  }

  /** Moves the view in one step, with no lanes kept from where it was. */
  jumpTo(view: TimeRange): void {
    this.swept = undefined;
    this.setView(view);
  }

  zoom(factor: number, anchor?: number): void {
    const { view, summary } = this;
    if (view && summary?.span) this.setView(zoomed(view, factor, anchor ?? middleOf(view), summary.span));
  }

  fitAll(): void {
    if (this.summary?.span) this.jumpTo(framed(this.summary.span));
  }

  showWorst(): void {
    if (this.summary?.worst) this.focusOn(this.summary.worst.link);
  }

  focusOn(link: RecordLink): void {
    this.#attempt(this.#focusOn(link));
  }

  setFilter(change: Partial<Filter>): void {
    this.filter = { ...this.filter, ...change };
    this.#save();
    this.#refetch();
  }

  setTab(tab: Tab): void {
    this.tab = tab;
    this.#save();
    this.#emit('tab');
  }

  measure(range: TimeRange | undefined): void {
    this.measured = range;
    this.#emit('view');
  }

  /** Selects an item and shows its record in the editor. An incident is zoomed to. */
  pick(item: Item): void {
    if (item.type === 'band') this.jumpTo(framed(item));
    this.pickRecord(item.link);
  }

  pickRecord(link: RecordLink): void {
    this.#attempt(this.#select(link, false));
    this.reveal(link, false);
  }

  deselect(): void {
    this.#selections++;
    this.#show(undefined);
  }

  isSelected(link: RecordLink): boolean {
    return isSameRecord(link, this.detail?.item.link);
  }

  reveal(link: RecordLink, takeFocus: boolean): void {
    this.#attempt(this.#host.call('reveal', { link, takeFocus }));
  }

  /** Opens the log's records of the measured range, or else of the visible one. */
  filterLog(): void {
    const range = this.measured ?? this.view;
    if (range) this.#attempt(this.#host.call('filter', { start: range.start, end: range.end }));
  }

  explain(link: RecordLink): void {
    this.#attempt(this.#host.call('explain', link));
  }

  /** Opening the log also brings back a timeline whose log was closed. */
  retry(): void {
    this.#attempt(this.#host.call('openLog', null).finally(() => this.reload()));
  }

  async #load(focus: RecordLink | undefined, selected: RecordLink | undefined): Promise<void> {
    const load = ++this.#loads;
    const summary = await this.#host.call('klog/timelineSummary', { uri: this.#sessionUri });
    // A later load has newer results, but only this one knows what to focus on.
    if (load !== this.#loads && !focus) return;
    this.summary = summary;
    this.#report(undefined);
    this.#emit('summary');
    if (!summary.span) return this.deselect();
    this.#fetched = undefined;
    const target = focus ?? (this.view ? undefined : summary.worst?.link);
    if (target) await this.#focusOn(target);
    else if (selected) await this.#select(selected, false);
    this.jumpTo(this.view ?? framed(summary.span));
  }

  async #focusOn(link: RecordLink): Promise<void> {
    const detail = await this.#select(link, false);
    if (detail) this.jumpTo(detail.incident ? incidentView(detail.incident, detail, this.#width) : framed(detail));
  }

  async #select(
    target: TimelineCalls['klog/timelineDetail']['params'],
    bringIntoView: boolean,
  ): Promise<TimelineDetail | undefined> {
    const selection = ++this.#selections;
    const detail = (await this.#host.call('klog/timelineDetail', target)) ?? undefined;
    if (selection !== this.#selections) return detail;
    this.#show(detail);
    if (bringIntoView && detail && this.view) this.jumpTo(including(this.view, detail));
    return detail;
  }

  #show(detail: TimelineDetail | undefined): void {
    this.detail = detail;
    this.#save();
    this.#emit('selection');
  }

  #rest(): void {
    this.#restTimer = undefined;
    this.swept = this.view;
    this.#save();
    this.#emit('view');
    this.#fetch();
  }

  #refetch(): void {
    this.#fetched = undefined;
    this.#isVisibleStale = true;
    this.#fetch();
  }

  /** Keeps one query in flight until the data fits the view. */
  #fetch(): void {
    const { view } = this;
    if (this.#isFetching || !view || !this.summary?.span) return;
    const forDrawing = !this.#fetched || !isServedBy(view, this.#fetched);
    if (!forDrawing && (!this.#isVisibleStale || this.#restTimer !== undefined)) return;
    const views = forDrawing ? FETCHED_VIEWS : 1;
    const range = around(middleOf(view), lengthOf(view) * views);
    if (forDrawing) this.#fetched = range;
    else this.#isVisibleStale = false;
    this.#isFetching = true;
    const query = { uri: this.#sessionUri, ...range, width: Math.round(this.#width * views), ...this.filter };
    this.#host.call('klog/timelineRange', query).then(
      (result) => {
        this.#isFetching = false;
        this[forDrawing ? 'data' : 'visible'] = result;
        this.#emit(forDrawing ? 'data' : 'visible');
        this.#fetch();
      },
      (error: unknown) => {
        this.#isFetching = false;
        this.#fetched = undefined;
        this.#report(messageOf(error));
      },
    );
  }

  #save(): void {
    const { filter, tab, view } = this;
    const selected = this.summary ? this.detail?.item.link : this.#host.getState()?.selected;
    this.#host.setState({ root: this.#sessionUri, filter, tab, view, selected });
  }

  #attempt(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.#report(messageOf(error)));
  }

  #report(problem: string | undefined): void {
    this.problem = problem;
    this.#emit('problem');
  }

  #emit(change: Change): void {
    for (const [changes, listener] of this.#listeners) if (changes.includes(change)) listener();
  }
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether fetched data still has some margin around a view, and is fine enough for it. */
function isServedBy(view: TimeRange, fetched: TimeRange): boolean {
  const length = lengthOf(view);
  return contains(fetched, around(middleOf(view), length * 1.4)) && lengthOf(fetched) < length * FETCHED_VIEWS * 1.3;
}
