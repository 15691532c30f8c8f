import type { TimelineBar } from '../../../server/src/protocol/server/timeline';
import { formatDate, formatDuration, ticksOf, type Tick } from './format';
import { isSameRecord } from './items';
import { shortenName } from './labels';
import {
  AXIS_HEIGHT,
  BAND_HEIGHT,
  extentOf,
  FOOTER_HEIGHT,
  LANE_PADDING,
  MIN_BAR_WIDTH,
  runsOf,
  xOf,
  type Frame,
  type Layout,
  type Track,
} from './layout';
import { paintBands } from './paintBands';
import { findRelease } from './release';
import type { Scene } from './scene';
import { lengthOf, overlaps } from './viewport';

/** Bars narrower than this are merged with their neighbours and drawn without details. */
const TINY_BAR_PX = 6;
/** With more incidents than this, the lanes' background is not tinted, because the tints would blur together. */
const MAX_TINTED_BANDS = 20;

export function paintChart(scene: Scene): void {
  const { pen, frame, layout } = scene;
  const { width, height, gutter, scroll } = frame;
  const tracks = layout.tracks.filter(
    ({ top, height: trackHeight }) => top + trackHeight > scroll && top < scroll + height,
  );
  const ticks = ticksOf(frame.view, width - gutter, scene.showsDates);

  for (const { time } of ticks) pen.box('ink', Math.round(xOf(frame, time)), 0, 1, height, 0.07);
  paintTints(scene);
  tintMeasure(scene, height);
  for (const track of tracks) paintTrack(scene, track);
  pen.box('paper', 0, 0, width, layout.head);
  tintMeasure(scene, layout.head);
  paintBands(scene, layout.bands, { top: AXIS_HEIGHT + 1, rowHeight: BAND_HEIGHT, isNamed: false });
  paintRelease(scene);
  paintInstant(scene);

  pen.box('paper', 0, layout.head, gutter, height);
  for (const track of tracks) paintName(scene, track);
  pen.box('paper', 0, 0, gutter, layout.head);
  paintAxis(scene, ticks);
  pen.text('muted', formatDuration(lengthOf(frame.view)), 10, AXIS_HEIGHT / 2, gutter - 14);
  if (layout.hasSharedLane) pen.text('muted', 'Incidents', 10, AXIS_HEIGHT + BAND_HEIGHT / 2, gutter - 14);
  pen.box('ink', 0, layout.head - 1, width, 1, 0.2);
  pen.box('ink', gutter - 1, 0, 1, height, 0.2);
  paintMeasure(scene);
}

/** Draws the ticks, and the labels that have room. A tick under the label of the one before it is left out. */
function paintAxis({ pen, frame, showsDates }: Scene, ticks: Tick[]): void {
  let labelledTo = -Infinity;
  for (const { time, label } of ticks) {
    const x = Math.round(xOf(frame, time));
    if (x <= labelledTo) continue;
    pen.box('ink', x, 5, 1, AXIS_HEIGHT - 5, 0.3);
    const right = x + 4 + pen.widthOf(label);
    if (right >= frame.width) continue;
    pen.text('muted', label, x + 4, AXIS_HEIGHT / 2);
    labelledTo = right;
  }
  if (showsDates && labelledTo < 0) pen.text('muted', formatDate(frame.view.start), frame.gutter + 4, AXIS_HEIGHT / 2);
}

/** Where on the canvas the logs' tracks begin, below the subjects' lanes. */
function topOfLogs({ tracks, head, height }: Layout, { scroll }: Frame): number {
  return Math.max(head, (tracks.find(({ type }) => type !== 'subject')?.top ?? height) - scroll);
}

/** Tints the logs' tracks during each incident of the shared lane, and each incident that has requests. */
function paintTints({ pen, frame, layout }: Scene): void {
  const bands = [
    ...layout.bands,
    ...layout.tracks.flatMap((track) => track.bands.filter(({ shortest }) => shortest > 0)),
  ];
  const top = topOfLogs(layout, frame);
  for (const band of bands.length <= MAX_TINTED_BANDS ? bands : []) {
    const [x, length] = extentOf(frame, band);
    if (length > 2 * MIN_BAR_WIDTH) pen.box(band.severity, x, top, length, frame.height - top, 0.06);
  }
}

function paintTrack(scene: Scene, track: Track): void {
  const { pen, frame, layout, selected, hovered } = scene;
  const top = track.top - frame.scroll;
  pen.box('ink', 0, top + track.height - 1, frame.width, 1, 0.08);
  const isNamed = track.subjectLane?.subject !== undefined;
  paintBands(scene, track.bands, { top: top + LANE_PADDING, rowHeight: layout.rowHeight, isNamed });
  track.marks.forEach((mark, index) => {
    const x = xOf(frame, mark.time);
    const y = top + track.height / 2;
    pen.mark(mark.type, x, y);
    if (isSameRecord(mark.link, selected?.link) || isSameRecord(mark.link, hovered))
      pen.outline('ink', x - 7, y - 7, 14, 14);
    const room = Math.min(xOf(frame, track.marks.at(index + 1)?.time ?? Infinity), frame.width) - x - 20;
    const label = mark.count > 1 ? `×${mark.count} ${mark.label}` : mark.label;
    if (room > 60 && x > frame.gutter) pen.text('muted', label, x + 10, y, room);
  });
  const yOf = (row: number): number => top + LANE_PADDING + row * layout.rowHeight;
  const visibleBars = track.bars.filter(
    (bar) => overlaps(bar, frame.view) && yOf(bar.row) < frame.height && yOf(bar.row + 1) > layout.head,
  );
  const tinyMs = (TINY_BAR_PX * lengthOf(frame.view)) / (frame.width - frame.gutter);
  const isTiny = (bar: TimelineBar): boolean =>
    lengthOf(bar) < tinyMs && !isSameRecord(bar.link, selected?.link) && !isSameRecord(bar.link, hovered);
  for (const run of runsOf(visibleBars.filter(isTiny), tinyMs / 2)) {
    const [x, width] = extentOf(frame, run);
    pen.time(run.timeClass, x, yOf(run.row), width, layout.rowHeight - 2);
  }
  for (const bar of visibleBars) if (!isTiny(bar)) paintBar(scene, bar, yOf(bar.row));
}

function paintBar({ pen, frame, layout, selected, hovered }: Scene, bar: TimelineBar, y: number): void {
  const [x, width] = extentOf(frame, bar);
  const height = layout.rowHeight - 2;
  pen.time(bar.timeClass, x, y, width, height);
  for (const segment of bar.segments ?? []) {
    if (segment.timeClass === bar.timeClass || !overlaps(segment, frame.view)) continue;
    const [left, length] = extentOf(frame, segment, 0);
    pen.time(segment.timeClass, left, y, length, height);
  }
  if (width > 2 * MIN_BAR_WIDTH) pen.box('paper', x - 1, y, 1, height);

  const left = Math.max(x, frame.gutter) + 5;
  const room = Math.min(x + width, frame.width) - 5 - left;
  if (room > 24) {
    const value = bar.count > 1 ? `×${bar.count}` : formatDuration(lengthOf(bar));
    const valueWidth = pen.widthOf(value);
    if (room >= valueWidth) pen.text('bar-ink', value, left + room - valueWidth, y + height / 2);
    if (room - valueWidth > 50) pen.text('bar-ink', bar.label, left, y + height / 2, room - valueWidth - 10);
  }
  if (isSameRecord(bar.link, selected?.link)) pen.outline('ink', x, y, width, height, 2);
  else if (isSameRecord(bar.link, hovered)) pen.outline('ink', x, y, width, height);
}

function paintName({ pen, frame, layout }: Scene, { type, name, top, height, bands, subjectLane }: Track): void {
  const y = top - frame.scroll;
  if (type === 'heading') pen.box('ink', 0, y, frame.width, height, 0.08);
  const room = (type === 'heading' ? frame.width : frame.gutter) - 14;
  const subject = subjectLane?.subject;
  if (subject) {
    const middle = y + LANE_PADDING + layout.rowHeight / 2 - 1;
    const label = shortenName(name, room, (text) => pen.widthOf(text));
    pen.text(bands.length > 0 ? 'ink' : 'muted', label, 10, middle);
    const typeLeft = frame.gutter - 6 - pen.widthOf(subject.type);
    if (typeLeft > 18 + pen.widthOf(name)) pen.text('muted', subject.type, typeLeft, middle);
  } else pen.text(type === 'marks' || subjectLane ? 'muted' : 'ink', name, 10, y + Math.min(height / 2, 15), room);
  pen.box('ink', 0, y + height - 1, frame.gutter, 1, 0.08);
}

/** Draws a labelled line where several slow requests end at the same moment. */
function paintRelease({ pen, frame, layout }: Scene): void {
  const release = findRelease(
    layout.tracks.flatMap(({ bars }) => bars),
    frame.view,
  );
  if (!release) return;
  const x = Math.round(xOf(frame, release.end));
  const y = Math.min(layout.height - frame.scroll + FOOTER_HEIGHT / 2, frame.height - FOOTER_HEIGHT / 2);
  const top = topOfLogs(layout, frame);
  if (top > y) return;
  pen.box('ink', x, top, 2, y - top);
  const spread = Math.max(1, Math.round(lengthOf(release)));
  pen.tag(`${release.count} requests end within ${spread} ms`, x, y, 0, Math.min(x + 24, frame.width));
}

/** Draws a vertical line at a selected record that has neither a bar nor a mark. */
function paintInstant({ pen, frame, layout, selected }: Scene): void {
  if (!selected || lengthOf(selected) > 0) return;
  if (layout.tracks.some(({ marks }) => marks.some(({ link }) => isSameRecord(link, selected.link)))) return;
  pen.box('accent', Math.round(xOf(frame, selected.start)), layout.head, 1, frame.height);
}

/** The tint goes behind the bars and the text, so that it does not dim them. */
function tintMeasure({ pen, frame, measured }: Scene, height: number): void {
  if (!measured || !overlaps(measured, frame.view)) return;
  const [x, width] = extentOf(frame, measured, 0);
  pen.box('accent', x, 0, width, height, 0.16);
}

function paintMeasure({ pen, frame, measured }: Scene): void {
  if (!measured || !overlaps(measured, frame.view)) return;
  const left = Math.max(xOf(frame, measured.start), frame.gutter);
  const right = Math.min(xOf(frame, measured.end), frame.width);
  for (const x of [left, right]) pen.box('accent', x, 0, 1, frame.height);
  pen.tag(formatDuration(lengthOf(measured)), (left + right) / 2, AXIS_HEIGHT / 2, frame.gutter, frame.width);
}
