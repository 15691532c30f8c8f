// Computes the positions of everything on the chart. These are pure functions that do not use the canvas.
import type { TimeRange } from '../../../server/src/protocol/common';
import type { TimelineBar, TimelineMark, TimelineRange } from '../../../server/src/protocol/server/timeline';
import { bandItem, barItem, MARK_NAMES, markItem, type Band, type Item } from './items';
import { lengthOf, overlaps } from './viewport';

export const AXIS_HEIGHT = 20;
export const BAND_HEIGHT = 20;
export const FOOTER_HEIGHT = 20;
export const LANE_PADDING = 2;
export const MIN_BAR_WIDTH = 3;
const STRIP_HEIGHT = 20;
const ROW_HEIGHTS = { min: 15, max: 26 };
const HIT_TOLERANCE_PX = 6;

/** A horizontal strip of the chart. `top` is measured from the top of the chart, before scrolling. */
export interface Track {
  type: 'heading' | 'marks' | 'lane';
  name: string;
  top: number;
  height: number;
  bars: TimelineBar[];
  marks: TimelineMark[];
}

export interface Layout {
  bands: Band[];
  /** The height of the axis and the bands, which do not scroll. */
  head: number;
  tracks: Track[];
  rowHeight: number;
  height: number;
}

/** The visible part of the chart. Lane names fill the `gutter`. */
export interface Frame {
  view: TimeRange;
  gutter: number;
  width: number;
  height: number;
  scroll: number;
}

export const gutterFor = (width: number): number => Math.round(Math.min(Math.max(width * 0.2, 84), 180));
export const xOf = ({ view, gutter, width }: Frame, time: number): number =>
  gutter + ((time - view.start) * (width - gutter)) / lengthOf(view);
export const timeAt = ({ view, gutter, width }: Frame, x: number): number =>
  view.start + ((x - gutter) * lengthOf(view)) / (width - gutter);

const rowCountOf = (items: { row: number }[]): number => items.reduce((rows, { row }) => Math.max(rows, row + 1), 0);

/** Stacks the tracks that have something within `range`, with rows as tall as `height` allows. */
export function layOut(data: TimelineRange, range: TimeRange, height: number): Layout {
  const bands = data.bands.filter((band) => overlaps(band, range));
  const head = AXIS_HEIGHT + Math.max(1, rowCountOf(bands)) * BAND_HEIGHT + 2;
  const tracks: Track[] = [];
  const add = (type: Track['type'], name: string, bars: TimelineBar[], marks: TimelineMark[]): void =>
    void tracks.push({ type, name, bars, marks, top: 0, height: type === 'lane' ? 2 * LANE_PADDING : STRIP_HEIGHT });
  // Logs that have marks but no lanes go first. Otherwise an apiserver's many lanes would push them out of view.
  const groups = data.groups.toSorted((a, b) => Math.sign(a.lanes.length) - Math.sign(b.lanes.length));
  for (const group of groups) {
    const first = tracks.length;
    if (data.groups.length > 1) add('heading', group.name, [], []);
    const marks = group.marks
      .filter(({ time }) => range.start <= time && time <= range.end)
      .sort((a, b) => a.time - b.time);
    for (const [type, name] of Object.entries(MARK_NAMES)) {
      const marksOfType = marks.filter((mark) => mark.type === type);
      const count = marksOfType.reduce((sum, mark) => sum + mark.count, 0);
      if (count > 0) add('marks', count > 1 ? `${name} ×${count.toLocaleString('en')}` : name, [], marksOfType);
    }
    for (const lane of group.lanes) {
      const bars = lane.bars.filter((bar) => overlaps(bar, range));
      if (bars.length > 0) add('lane', lane.name, bars, []);
    }
    if (tracks.at(-1)?.type === 'heading') tracks.length = first;
  }
  const fixed = tracks.reduce((sum, track) => sum + track.height, head + FOOTER_HEIGHT);
  const rows = tracks.reduce((sum, track) => sum + rowCountOf(track.bars), 0);
  const rowHeight = Math.min(Math.max(Math.floor((height - fixed) / (rows || 1)), ROW_HEIGHTS.min), ROW_HEIGHTS.max);
  let top = head;
  for (const track of tracks) {
    track.top = top;
    track.height += rowCountOf(track.bars) * rowHeight;
    top += track.height;
  }
  return { bands, head, tracks, rowHeight, height: top };
}

/** The item under a point of the canvas, or else the nearest item within a few pixels. */
export function itemAt(layout: Layout, frame: Frame, x: number, y: number): Item | undefined {
  if (x < frame.gutter || y < AXIS_HEIGHT) return undefined;
  let nearest: Item | undefined;
  let minDistance = HIT_TOLERANCE_PX;
  for (const item of rowAt(layout, y, frame.scroll)) {
    const distance = Math.max(xOf(frame, item.start) - x, x - xOf(frame, item.end), 0);
    if (distance <= minDistance) [nearest, minDistance] = [item, distance];
  }
  return nearest;
}

function rowAt({ bands, head, tracks, rowHeight }: Layout, y: number, scroll: number): Item[] {
  if (y < head) return bands.filter(({ row }) => row === Math.floor((y - AXIS_HEIGHT) / BAND_HEIGHT)).map(bandItem);
  const track = tracks.find(({ top, height }) => top <= y + scroll && y + scroll < top + height);
  if (!track) return [];
  const row = Math.max(0, Math.floor((y + scroll - track.top - LANE_PADDING) / rowHeight));
  return [...track.bars.filter((bar) => bar.row === row).map(barItem), ...track.marks.map(markItem)];
}

type Run = Pick<TimelineBar, 'start' | 'end' | 'row' | 'timeClass'>;

/**
 * Merges bars of the same row and time class that are at most `gap` apart, so that they can be drawn as one rectangle.
 */
export function runsOf(bars: Run[], gap: number): Run[] {
  const runs: Run[] = [];
  const latest: (Run | undefined)[] = [];
  for (const { start, end, row, timeClass } of bars) {
    const run = latest[row];
    if (run && run.timeClass === timeClass && start - run.end <= gap) run.end = Math.max(run.end, end);
    else runs.push((latest[row] = { start, end, row, timeClass }));
  }
  return runs;
}
