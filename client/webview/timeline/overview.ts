import type { Severity, TimeRange } from '../../../server/src/protocol/common';
import type { TimelineSummary } from '../../../server/src/protocol/server/timeline';
import { element } from '../shared/dom';
import { oncePerFrame, onDrag } from './drag';
import { formatTime } from './format';
import { onChartKey } from './keys';
import { timeAt, xOf, type Frame } from './layout';
import type { Model } from './model';
import { onThemeChange, Pen } from './pen';
import { around, between, lengthOf, middleOf, shifted } from './viewport';

const HEIGHT = 34;
const SEVERITY_HEIGHTS: Record<Severity, number> = { error: 6, warning: 4, info: 2 };
const VOLUME_HEIGHT = HEIGHT - 8;
const HANDLE_PX = 5;
const MIN_BRUSH_WIDTH = 14;

/**
 * A strip that shows the whole log: the number of records by severity, the incidents below that, and a draggable box
 * (the brush) for the visible range.
 */
export function overview(model: Model): HTMLElement {
  const canvas = element('canvas', '');
  const strip = element('div', 'strip', canvas);
  const [from, to] = [element('span', 'muted'), element('span', 'muted')];
  canvas.tabIndex = 0;
  canvas.role = 'slider';
  canvas.ariaLabel = 'Visible range within the whole log';
  canvas.title = 'Records over the whole log, with incidents beneath. Drag to choose a range.';

  const frameOf = (span: TimeRange): Frame => ({
    view: lengthOf(span) > 0 ? span : around(span.start, 1000),
    gutter: 0,
    width: strip.clientWidth,
    height: HEIGHT,
    scroll: 0,
  });
  const repaint = oncePerFrame(() => {
    const { summary, view, showsDates } = model;
    if (!summary?.span || !view) return;
    const frame = frameOf(summary.span);
    const pen = new Pen(canvas, frame.width, HEIGHT);
    const [left, right] = brushOf(frame, view);
    pen.box('accent', left, 0, right - left, HEIGHT, 0.18);
    pen.outline('accent', left + 1, 1, right - left - 2, HEIGHT - 2);
    for (const x of [left, right - 3]) pen.box('accent', x, HEIGHT / 2 - 7, 3, 14);
    paintVolume(pen, summary, frame.width);
    canvas.ariaValueNow = String(Math.round((100 * left) / frame.width));
    canvas.ariaValueText = `${formatTime(view.start, showsDates)} to ${formatTime(view.end, showsDates)}`;
  });
  model.on(['view', 'summary'], repaint);
  model.on(['summary'], () => {
    const span = model.summary?.span;
    const toSeconds = (time: number): string => formatTime(time, model.showsDates).slice(0, -'.000'.length);
    from.textContent = span ? toSeconds(span.start) : '';
    to.textContent = span ? toSeconds(span.end) : '';
  });
  onThemeChange(repaint);
  new ResizeObserver(repaint).observe(strip);
  canvas.addEventListener('keydown', (event) => onChartKey(model, event));

  onDrag(canvas, ({ offsetX: x }) => {
    const { summary, view } = model;
    if (!summary?.span || !view) return undefined;
    const frame = frameOf(summary.span);
    const [left, right] = brushOf(frame, view);
    const isWide = right - left > 4 * HANDLE_PX;
    const isWhole = right - left >= frame.width;
    const rangeFor = (time: number): TimeRange => {
      if (isWide && Math.abs(x - left) <= HANDLE_PX) return between(time, view.end);
      if (isWide && Math.abs(x - right) <= HANDLE_PX) return between(view.start, time);
      if (!isWhole && left - HANDLE_PX <= x && x <= right + HANDLE_PX) return shifted(view, time - timeAt(frame, x));
      return between(timeAt(frame, x), time);
    };
    return {
      click: () => model.jumpTo(around(timeAt(frame, x), lengthOf(view))),
      move: (dx) => model.jumpTo(rangeFor(timeAt(frame, x + dx))),
    };
  });
  return element('div', 'overview', from, strip, to);
}

function brushOf(frame: Frame, view: TimeRange): [left: number, right: number] {
  const left = Math.max(
    0,
    Math.min(xOf(frame, view.start), xOf(frame, middleOf(view)) - MIN_BRUSH_WIDTH / 2, frame.width - MIN_BRUSH_WIDTH),
  );
  const right = Math.min(frame.width, Math.max(xOf(frame, view.end), left + MIN_BRUSH_WIDTH));
  return [Math.round(left), Math.round(right)];
}

function paintVolume(pen: Pen, { volume, worstSeverity }: TimelineSummary, width: number): void {
  const totals = volume.info.map((count, bucket) => count + volume.warning[bucket] + volume.error[bucket]);
  const maxTotal = Math.max(...totals, 1);
  const step = width / totals.length;
  pen.box('ink', 0, 0, width, HEIGHT, 0.04);
  totals.forEach((total, bucket) => {
    const x = Math.floor(bucket * step);
    const length = Math.max(2, Math.floor((bucket + 1) * step) - x);
    // The square root keeps a few records visible beside a burst.
    const height = Math.sqrt(total / maxTotal) * (VOLUME_HEIGHT - 4);
    let y = VOLUME_HEIGHT + 1;
    for (const severity of ['error', 'warning', 'info'] as const) {
      if (volume[severity][bucket] === 0) continue;
      const share = Math.max(2, (height * volume[severity][bucket]) / total);
      pen.box(severity === 'info' ? 'time-unknown' : severity, x, (y -= share), length, share);
    }
    const worst = worstSeverity[bucket];
    if (worst) pen.box(worst, x, HEIGHT - 6, Math.max(length, 4), SEVERITY_HEIGHTS[worst]);
  });
}
