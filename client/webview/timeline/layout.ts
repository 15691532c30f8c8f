// Computes the positions of everything on the chart. These are pure functions that do not use the canvas.
import type { TimeRange } from '../../../server/src/protocol/common';
import type {
  SubjectLane,
  TimelineBand,
  TimelineBar,
  TimelineDetail,
  TimelineMark,
  TimelineRange,
} from '../../../server/src/protocol/server/timeline';
import { bandItem, barItem, describeLane, isSameRecord, MARK_NAMES, markItem, type Item } from './items';
import { lengthOf, overlaps } from './viewport';

export const AXIS_HEIGHT = 20;
export const BAND_HEIGHT = 20;
export const FOOTER_HEIGHT = 20;
export const LANE_PADDING = 2;
export const MIN_BAR_WIDTH = 3;
/** The width of the arrows that follow an ongoing incident. */
export const OPEN_END_WIDTH = 22;
const CLIP_MARGIN_PX = 10;
const STRIP_HEIGHT = 20;
const ROW_HEIGHTS = { min: 15, max: 26 };
const HIT_TOLERANCE_PX = 6;

/** A horizontal strip of the chart. `top` is measured from the top of the chart, before scrolling. */
export interface Track {
  type: 'subject' | 'heading' | 'marks' | 'lane';
  name: string;
  top: number;
  height: number;
  rows: number;
  bands: TimelineBand[];
  bars: TimelineBar[];
  marks: TimelineMark[];
  /** Set on a track of type `subject`. */
  subjectLane?: SubjectLane;
}

export interface Layout {
  /** The incidents without a subject, which are in the shared lane. */
  bands: TimelineBand[];
  hasSharedLane: boolean;
  /** The height of the axis and the shared lane, which do not scroll. */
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

/** The width for lane names. Subjects have longer names than clients, so they get more. */
export const gutterFor = (width: number, hasSubjects: boolean): number =>
  Math.round(Math.max(hasSubjects ? Math.min(width * 0.28, 300) : Math.min(width * 0.2, 180), 84));
export const xOf = ({ view, gutter, width }: Frame, time: number): number =>
  gutter + ((time - view.start) * (width - gutter)) / lengthOf(view);
export const timeAt = ({ view, gutter, width }: Frame, x: number): number =>
  view.start + ((x - gutter) * lengthOf(view)) / (width - gutter);

/** A range's left edge and width in pixels, clipped just outside the plot. */
export function extentOf(frame: Frame, range: TimeRange, minWidth = MIN_BAR_WIDTH): [number, number] {
  const left = Math.round(Math.max(xOf(frame, range.start), frame.gutter - CLIP_MARGIN_PX));
  const right = Math.round(Math.min(xOf(frame, range.end), frame.width + CLIP_MARGIN_PX));
  return [left, Math.max(right - left, minWidth)];
}

const rowCountOf = (items: { row: number }[]): number => items.reduce((rows, { row }) => Math.max(rows, row + 1), 0);

function trackOf(type: Track['type'], name: string, content: Partial<Track>): Track {
  const height = type === 'lane' || type === 'subject' ? 2 * LANE_PADDING : STRIP_HEIGHT;
  return { type, name, top: 0, height, rows: 0, bands: [], bars: [], marks: [], ...content };
}

/**
 * Stacks the tracks that have something within `range`, with rows as tall as `height` allows. In a log without
 * requests nothing else needs the room, so a subject keeps its track even where that is empty.
 */
export function layOut(data: TimelineRange, range: TimeRange, height: number, hasRequests: boolean): Layout {
  const inRange = data.bands.filter((band) => overlaps(band, range));
  const bands = inRange.filter(({ lane }) => lane === undefined);
  const { hasSharedLane } = data;
  const head = AXIS_HEIGHT + (hasSharedLane ? Math.max(1, rowCountOf(bands)) * BAND_HEIGHT : 0) + 2;
  const subjectTracks = data.subjectLanes.map((subjectLane, index) =>
    trackOf('subject', describeLane(subjectLane).title, {
      subjectLane,
      rows: subjectLane.rows,
      bands: inRange.filter(({ lane }) => lane === index),
    }),
  );
  const tracks = [
    ...subjectTracks.filter((track) => !hasRequests || track.bands.length > 0),
    ...logTracks(data, range),
  ];
  const fixed = tracks.reduce((sum, track) => sum + track.height, head + FOOTER_HEIGHT);
  const rows = tracks.reduce((sum, track) => sum + track.rows, 0);
  const rowHeight = Math.min(Math.max(Math.floor((height - fixed) / (rows || 1)), ROW_HEIGHTS.min), ROW_HEIGHTS.max);
  let top = head;
  for (const track of tracks) {
    track.top = top;
    track.height += track.rows * rowHeight;
    top += track.height;
  }
  return { bands, hasSharedLane, head, tracks, rowHeight, height: top };
}

/** Each log's heading, marks and lanes of requests. */
function logTracks(data: TimelineRange, range: TimeRange): Track[] {
  const tracks: Track[] = [];
  // Logs that have marks but no lanes go first. Otherwise an apiserver's many lanes would push them out of view.
  const groups = data.groups.toSorted((a, b) => Math.sign(a.lanes.length) - Math.sign(b.lanes.length));
  for (const group of groups) {
    const first = tracks.length;
    if (data.groups.length > 1) tracks.push(trackOf('heading', group.name, {}));
    const marks = group.marks
      .filter(({ time }) => range.start <= time && time <= range.end)
      .sort((a, b) => a.time - b.time);
    for (const [type, name] of Object.entries(MARK_NAMES)) {
      const marksOfType = marks.filter((mark) => mark.type === type);
      const count = marksOfType.reduce((sum, mark) => sum + mark.count, 0);
      const label = count > 1 ? `${name} ×${count.toLocaleString('en')}` : name;
      if (count > 0) tracks.push(trackOf('marks', label, { marks: marksOfType }));
    }
    for (const lane of group.lanes) {
      const bars = lane.bars.filter((bar) => overlaps(bar, range));
      if (bars.length > 0) tracks.push(trackOf('lane', lane.name, { bars, rows: rowCountOf(bars) }));
    }
    if (tracks.at(-1)?.type === 'heading') tracks.length = first;
  }
  return tracks;
}

/** The strip of the chart that shows a selection: a request's row, or else the lane of the record's subject. */
export function stripOf(
  { tracks, rowHeight }: Layout,
  detail: TimelineDetail,
): Pick<Track, 'top' | 'height'> | undefined {
  for (const track of tracks) {
    const bar = track.bars.find(({ link }) => isSameRecord(link, detail.item.link));
    if (bar) return { top: track.top + bar.row * rowHeight, height: LANE_PADDING + rowHeight };
  }
  const subject = detail.incident?.subject;
  if (!subject || detail.waterfall.length > 0) return undefined;
  return tracks.find(({ subjectLane, bands }) => {
    const own = subjectLane?.subject;
    return own ? own.type === subject.type && own.name === subject.name : bands.some((band) => overlaps(band, detail));
  });
}

/** The track at a height of the canvas. */
export function trackAt({ head, tracks }: Layout, y: number, scroll: number): Track | undefined {
  return y < head ? undefined : tracks.find(({ top, height }) => top <= y + scroll && y + scroll < top + height);
}

/** The item under a point of the canvas, or else the nearest item within a few pixels. */
export function itemAt(layout: Layout, frame: Frame, x: number, y: number): Item | undefined {
  if (x < frame.gutter || y < AXIS_HEIGHT) return undefined;
  let nearest: Item | undefined;
  let minDistance = HIT_TOLERANCE_PX;
  for (const item of rowAt(layout, y, frame.scroll)) {
    const right = xOf(frame, item.end) + (item.type === 'band' && item.band.ongoing ? OPEN_END_WIDTH : 0);
    const distance = Math.max(xOf(frame, item.start) - x, x - right, 0);
    if (distance <= minDistance) [nearest, minDistance] = [item, distance];
  }
  return nearest;
}

function rowAt(layout: Layout, y: number, scroll: number): Item[] {
  const { bands, head, rowHeight } = layout;
  if (y < head) return bands.filter(({ row }) => row === Math.floor((y - AXIS_HEIGHT) / BAND_HEIGHT)).map(bandItem);
  const track = trackAt(layout, y, scroll);
  if (!track) return [];
  const row = Math.max(0, Math.floor((y + scroll - track.top - LANE_PADDING) / rowHeight));
  return [
    ...track.bands.filter((band) => band.row === row).map(bandItem),
    ...track.bars.filter((bar) => bar.row === row).map(barItem),
    ...track.marks.map(markItem),
  ];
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
