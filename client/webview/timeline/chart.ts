import { element } from '../shared/dom';
import { onDrag, oncePerFrame, type Gesture } from './drag';
import { formatRange } from './format';
import { describe, describeLane, type Description, type Item } from './items';
import { onChartKey } from './keys';
import {
  AXIS_HEIGHT,
  FOOTER_HEIGHT,
  gutterFor,
  itemAt,
  layOut,
  stripOf,
  timeAt,
  trackAt,
  type Frame,
  type Layout,
  type Track,
} from './layout';
import type { Model } from './model';
import { paintChart } from './paintChart';
import { onThemeChange, Pen } from './pen';
import { between, contains, framed, lengthOf, shifted } from './viewport';

const ZOOM_PER_WHEEL_PIXEL = 0.002;

/**
 * The canvas that shows incidents, marks and lanes. It has a fixed position in a scrolling container, and draws only
 * the rows that are scrolled into view.
 */
export class Chart {
  readonly #model: Model;
  readonly #canvas = element('canvas', '');
  readonly #content = element('div', 'content', this.#canvas);
  readonly #scroller = element('div', 'scroller', this.#content);
  readonly #tooltip = element('div', 'tooltip');
  readonly #empty = element('p', 'empty');
  readonly #repaint = oncePerFrame(() => this.#paint());
  #drawn: { frame: Frame; layout: Layout } | undefined;
  #hovered: Item | undefined;
  /** The latest pointer move over the canvas, while no button is down. */
  #pointer: PointerEvent | undefined;
  #mustShowSelection = false;
  /** The mark that was clicked last. Scrolling to its subject's lane would take it from under the pointer. */
  #clickedMark: Item | undefined;

  readonly element = element('div', 'chart', this.#scroller, this.#empty, this.#tooltip);

  constructor(model: Model) {
    this.#model = model;
    const canvas = this.#canvas;
    canvas.tabIndex = 0;
    canvas.role = 'application';
    canvas.ariaLabel =
      'Timeline. Up and down select a record, N and P an incident, left and right pan, plus and minus zoom, Enter goes to the record.';
    this.#tooltip.hidden = this.#empty.hidden = true;

    model.on(['view', 'data', 'selection'], this.#repaint);
    model.on(['view'], () => this.#hover(undefined));
    model.on(['selection'], () => {
      this.#mustShowSelection = !this.#clickedMark;
      this.#clickedMark = undefined;
    });
    model.on(['summary'], () => this.#fit());
    onThemeChange(this.#repaint);
    new ResizeObserver(() => this.#fit()).observe(this.#scroller);
    this.#scroller.addEventListener('scroll', this.#repaint);
    onDrag(canvas, (down) => this.#beginGesture(down));
    canvas.addEventListener('wheel', (event) => this.#onWheel(event), { passive: false });
    canvas.addEventListener('keydown', (event) => onChartKey(model, event));
    canvas.addEventListener('pointermove', (event) => this.#hover(event.buttons ? undefined : event));
    canvas.addEventListener('pointerleave', () => this.#hover(undefined));
    canvas.addEventListener('dblclick', (event) => {
      const item = this.#itemAt(event);
      if (item?.type === 'bar') model.jumpTo(framed(item));
    });
  }

  focus(): void {
    this.#canvas.focus({ preventScroll: true });
  }

  #gutter(): number {
    return gutterFor(this.#scroller.clientWidth, this.#model.summary?.hasSubjects ?? false);
  }

  #fit(): void {
    this.#model.resize(this.#scroller.clientWidth - this.#gutter());
    this.#repaint();
  }

  #paint(): void {
    const { data, view, recentlyViewed, detail, measured, filter, summary, showsDates } = this.#model;
    const { clientWidth: width, clientHeight: height } = this.#scroller;
    if (!data || !view || width === 0) return;
    const layout = layOut(data, recentlyViewed ?? view, height, summary?.hasRequests ?? false);
    this.#content.style.height = `${Math.max(layout.height + FOOTER_HEIGHT, height)}px`;
    if (this.#mustShowSelection) this.#scrollToSelection(layout, height);
    const frame = { view, width, height, gutter: this.#gutter(), scroll: this.#scroller.scrollTop };
    this.#drawn = { frame, layout };
    const selected = detail && {
      start: detail.start,
      end: detail.end,
      link: detail.item.link,
      incident: detail.incident?.link,
    };
    const pen = new Pen(this.#canvas, width, height);
    paintChart({ pen, frame, layout, selected, measured, showsDates, hovered: this.#hovered?.link });

    this.#empty.hidden = layout.tracks.some(
      ({ bands, bars, marks }) => bands.length > 0 || bars.length > 0 || marks.some(({ type }) => type !== 'service'),
    );
    if (!this.#empty.hidden) {
      const isFiltered = filter.text !== '' || filter.kinds.length > 0;
      const isWhole = !summary?.span || contains(view, summary.span);
      this.#empty.textContent = `No slow requests or errors${isFiltered ? ' match the filter' : ''} ${
        isWhole ? 'in this log.' : 'in this range. Press 0 for the whole log.'
      }`;
    }
    // Scrolling or filtering may have put something else under the pointer.
    if (this.#pointer) this.#hover(this.#pointer);
    if (performance.getEntriesByName('painted').length === 0) performance.mark('painted');
  }

  #scrollToSelection(layout: Layout, height: number): void {
    const { detail } = this.#model;
    const strip = detail && stripOf(layout, detail);
    if (!strip) return;
    const scroller = this.#scroller;
    scroller.scrollTop = Math.min(
      Math.max(scroller.scrollTop, strip.top + strip.height + FOOTER_HEIGHT - height),
      strip.top - layout.head,
    );
    this.#mustShowSelection = false;
  }

  /** The track whose name is under the pointer. */
  #namedTrackAt({ offsetX, offsetY }: MouseEvent): Track | undefined {
    if (!this.#drawn || offsetX >= this.#drawn.frame.gutter) return undefined;
    return trackAt(this.#drawn.layout, offsetY, this.#drawn.frame.scroll);
  }

  #itemAt({ offsetX, offsetY }: MouseEvent): Item | undefined {
    return this.#drawn && itemAt(this.#drawn.layout, this.#drawn.frame, offsetX, offsetY);
  }

  #beginGesture(down: PointerEvent): Gesture | undefined {
    if (!this.#drawn) return undefined;
    const model = this.#model;
    const { frame } = this.#drawn;
    const x = down.offsetX;
    const item = this.#itemAt(down);
    const lane = this.#namedTrackAt(down)?.subjectLane;
    const isMeasuring = down.shiftKey || down.offsetY < AXIS_HEIGHT;
    return {
      click: () => {
        this.#clickedMark = item?.type === 'mark' ? item : undefined;
        if (item) model.pick(item);
        else if (lane) {
          model.focusOn(lane.worst);
          model.reveal(lane.worst, false);
        } else model.measure(undefined);
      },
      move: (dx, dy) => {
        if (isMeasuring) return model.measure(between(timeAt(frame, x), timeAt(frame, x + dx)));
        model.setView(shifted(frame.view, timeAt(frame, x) - timeAt(frame, x + dx)));
        this.#scroller.scrollTop = frame.scroll - dy;
      },
    };
  }

  /** The wheel zooms or pans the plot. Over the lane names it is left to the browser, which scrolls. */
  #onWheel(event: WheelEvent): void {
    const { view } = this.#model;
    if (!this.#drawn || !view || event.offsetX < this.#drawn.frame.gutter) return;
    event.preventDefault();
    const frame = { ...this.#drawn.frame, view };
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      const pixels = event.deltaX || event.deltaY;
      this.#model.setView(shifted(view, (pixels * lengthOf(view)) / (frame.width - frame.gutter)));
    } else this.#model.zoom(Math.exp(event.deltaY * ZOOM_PER_WHEEL_PIXEL), timeAt(frame, event.offsetX));
  }

  #hover(event: PointerEvent | undefined): void {
    this.#pointer = event;
    const item = event && this.#itemAt(event);
    if (item?.link !== this.#hovered?.link) this.#repaint();
    this.#hovered = item;
    const track = event && this.#namedTrackAt(event);
    const isOnAxis = event && event.offsetY < AXIS_HEIGHT;
    this.#canvas.style.cursor = item || track?.subjectLane ? 'pointer' : isOnAxis ? 'col-resize' : '';
    this.#tooltip.hidden = true;
    if (!event) return;
    if (item) this.#showTooltip(event, describe(item), formatRange(item, this.#model.showsDates));
    else if (track?.subjectLane) this.#showTooltip(event, describeLane(track.subjectLane));
    else if (track?.type === 'lane') this.#showTooltip(event, { title: track.name, detail: '' });
  }

  #showTooltip(event: PointerEvent, { title, detail }: Description, times = ''): void {
    const tooltip = this.#tooltip;
    tooltip.hidden = false;
    tooltip.replaceChildren(element('strong', '', title), element('div', '', detail), element('div', 'muted', times));
    const below = event.clientY + 16;
    tooltip.style.left = `${Math.max(4, Math.min(event.clientX + 12, innerWidth - tooltip.offsetWidth - 4))}px`;
    tooltip.style.top = `${below + tooltip.offsetHeight < innerHeight ? below : event.clientY - tooltip.offsetHeight - 8}px`;
  }
}
