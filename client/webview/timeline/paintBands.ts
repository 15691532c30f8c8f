import type { Severity } from '../../../server/src/protocol/common';
import type { TimelineBand } from '../../../server/src/protocol/server/timeline';
import { isSameRecord } from './items';
import { placeTitle, shortenTitle } from './labels';
import { extentOf, MIN_BAR_WIDTH, OPEN_END_WIDTH, xOf } from './layout';
import type { Scene } from './scene';
import { overlaps } from './viewport';

const SEVERITY_SYMBOLS: Record<Severity, string> = { error: '✕', warning: '!', info: 'i' };
const TITLE_PADDING = 7;
const MIN_TITLE_WIDTH = 50;
/** A title keeps this much of its subject's name if the lane's label does not give the name. */
const MIN_NAME_WIDTH = 130;

/** Where the rows of a lane's bands are on the canvas. */
interface Rows {
  top: number;
  rowHeight: number;
  /** Whether the lane's label names the subject of all its bands. */
  isNamed: boolean;
}

/** Draws the incidents of one lane. */
export function paintBands(scene: Scene, all: TimelineBand[], { top, rowHeight, isNamed }: Rows): void {
  const { pen, frame } = scene;
  const widthOf = (text: string): number => pen.widthOf(text);
  const bands = all.filter((band) => overlaps(band, frame.view)).sort((a, b) => a.row - b.row || a.start - b.start);
  const height = rowHeight - 2;
  let freeFrom = frame.gutter;
  bands.forEach((band, index) => {
    const [x, width] = extentOf(frame, band);
    const y = top + band.row * rowHeight;
    paintBand(scene, band, x, y, width, height);

    const next = bands.at(index + 1);
    const isLast = next?.row !== band.row;
    const free = { left: freeFrom, right: isLast ? frame.width : xOf(frame, next.start) };
    const arrow = band.ongoing ? OPEN_END_WIDTH : 0;
    const right = Math.min(x + width + arrow, free.right);
    freeFrom = isLast ? frame.gutter : Math.max(freeFrom, right);
    // Measuring a title is slow, and most bands of a crowded row have no room for one.
    if (free.right - free.left < MIN_TITLE_WIDTH) return;
    const title = `${SEVERITY_SYMBOLS[band.severity]}  ${band.count > 1 ? `(+${band.count - 1}) ` : ''}${band.title}`;
    const wanted = Math.ceil(widthOf(title)) + 2 * TITLE_PADDING + 1;
    const place = placeTitle({ left: x, right: x + width }, free, arrow, wanted);
    const room = place.right - place.left - 2 * TITLE_PADDING;
    if (room < MIN_TITLE_WIDTH) return;
    if (!isLast) freeFrom = Math.max(freeFrom, place.right);
    const minName = isNamed ? 0 : MIN_NAME_WIDTH;
    const text = band.subject ? shortenTitle(title, band.subject.name, room, minName, widthOf) : title;
    pen.text('ink', text, place.left + TITLE_PADDING, y + height / 2, room);
  });
}

function paintBand(scene: Scene, band: TimelineBand, x: number, y: number, width: number, height: number): void {
  const { pen, hovered, selected } = scene;
  const isActive = isSameRecord(band.link, hovered) || isSameRecord(band.link, selected?.incident);
  if (width > MIN_BAR_WIDTH) {
    // A stronger fill, or another tint showing through, would make the title hard to read.
    pen.box('paper', x, y, width, height);
    pen.box(band.severity, x, y, width, height, isActive ? 0.34 : 0.2);
  }
  pen.box(band.severity, x, y, MIN_BAR_WIDTH, height);
  if (band.ongoing) pen.openEnd(band.severity, x + width, y, OPEN_END_WIDTH, height);
  if (!isSameRecord(band.link, selected?.incident)) return;
  // Lines above and below mark the selection, because an outline would close an open end.
  for (const edge of [y, y + height - 1]) pen.box(band.severity, x, edge, width, 1);
}
