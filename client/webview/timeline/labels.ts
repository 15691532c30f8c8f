// Fits subjects and titles into the room that they have. These are pure functions that do not use the canvas.

/** Gives the width of a text in pixels. */
type Measure = (text: string) => number;

export interface Extent {
  left: number;
  right: number;
}

/** The share of a shortened name that is taken from its end, where the pods of one workload differ. */
const TAIL_SHARE = 0.35;
/** The share of the room that a namespace keeps when the name after it is too long as well. */
const NAMESPACE_SHARE = 0.25;
/** A shorter name stays in a title: it would free little room, and may also occur as part of another word. */
const LONG_NAME_LETTERS = 12;

function lettersThatFit(letters: string[], room: number, widthOf: Measure): string[] {
  let left = room;
  const firstOver = letters.findIndex((letter) => (left -= widthOf(letter)) < 0);
  return firstOver < 0 ? letters : letters.slice(0, firstOver);
}

/** Replaces letters near the middle with an ellipsis, so that the text is at most `room` wide. */
function shorten(text: string, room: number, tailShare: number, widthOf: Measure): string {
  if (widthOf(text) <= room) return text;
  const letters = Array.from(text);
  const left = room - widthOf('…');
  const tail = lettersThatFit(letters.toReversed(), left * tailShare, widthOf)
    .reverse()
    .join('');
  return `${lettersThatFit(letters, left - widthOf(tail), widthOf).join('')}…${tail}`;
}

/** Shortens `namespace/name`: first the namespace, and then the middle of the name. */
export function shortenName(name: string, room: number, widthOf: Measure): string {
  const slash = name.indexOf('/');
  if (slash < 0 || widthOf(name) <= room) return shorten(name, room, TAIL_SHARE, widthOf);
  const rest = name.slice(slash);
  const namespace = shorten(name.slice(0, slash), Math.max(room - widthOf(rest), room * NAMESPACE_SHARE), 0, widthOf);
  return namespace + shorten(rest, room - widthOf(namespace), TAIL_SHARE, widthOf);
}

/**
 * Shortens the subject's name within a title that is too long, so that the reason stays in view. The name keeps at
 * least `minName` pixels. If that is 0, an ellipsis replaces the whole name.
 */
export function shortenTitle(title: string, name: string, room: number, minName: number, widthOf: Measure): string {
  const excess = widthOf(title) - room;
  if (excess <= 0 || name.length < LONG_NAME_LETTERS) return title;
  const short = minName === 0 ? '…' : shortenName(name, Math.max(widthOf(name) - excess, minName), widthOf);
  return title.replace(name, () => short);
}

/**
 * Chooses where a title of `width` pixels goes: on its band, after it or before it. `free` is the part of the row that
 * other bands and titles leave. A title may run over the end of its band, unless an `arrow` of some width is there.
 * It moves off its band only for twice the room.
 */
export function placeTitle(band: Extent, free: Extent, arrow: number, width: number): Extent {
  const left = Math.max(band.left, free.left);
  const places: Extent[] = [
    { left, right: arrow > 0 ? Math.min(band.right, free.right) : free.right },
    { left: Math.max(band.right + arrow, free.left), right: free.right },
    { left: Math.max(free.left, left - width), right: left },
  ];
  const roomIn = (place: Extent): number => Math.min(place.right - place.left, width);
  const best = places.reduce((most, place) => (roomIn(place) > 2 * roomIn(most) ? place : most));
  return { left: best.left, right: best.left + roomIn(best) };
}
