// Container runtimes cut a long line into fragments. Those of different channels may be interleaved.
import { MAX_RECORD_CHARS } from '../limits';
import { textOf, type Line } from '../line';
import type { Origin } from '../origin';

export interface WholeLine {
  line: Line;
  length: number;
  origin: Origin;
}

/** The lines whose rest is still to come, by writer and channel. */
export type Fragments = Map<string, WholeLine>;

/** Adds a part to the fragments before it. Returns the whole line, once it is complete. */
export function joinFragment(
  fragments: Fragments,
  part: Line,
  { origin, channel, isFragment }: { origin: Origin; channel: string; isFragment: boolean },
): WholeLine | undefined {
  const key = `${origin.writer} ${channel}`;
  const whole = fragments.get(key) ?? { line: [], length: 0, origin };
  for (const piece of part) whole.line.push(piece);
  whole.length += textOf(part).length;
  if (isFragment && whole.length < MAX_RECORD_CHARS) {
    fragments.set(key, whole);
    return undefined;
  }
  fragments.delete(key);
  return whole;
}
