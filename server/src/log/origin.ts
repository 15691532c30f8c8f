import type { Escape } from './escapes';
import type { Head, Level } from './head';
import type { Line } from './line';
import { parseStamp, type Stamp } from './time';

/** A line's place in a dump's list. `frame` is the list's own text around its items, and `tail` is its first line after them. */
export type ListPart = 'frame' | 'item-start' | 'item' | 'item-end' | 'tail';

/** What the wrappers around a line said about it. */
export interface Origin {
  /** Tells interleaved pods and a dump's sections apart. Empty in a plain log. */
  writer: string;
  /** The text of the prefixes that were taken off the line. Undefined if it had no wrapper. */
  prefix: string | undefined;
  /** Text that holds the wrapper's time. Few records need that time, so it is read only on demand. */
  time: string | undefined;
  /** The parts of a header that a platform has moved into fields. */
  header?: { level: Level; site: string };
  /** The line is an export's entry as it stands, and continues no other. */
  isWholeEntry?: boolean;
  /** The head of the one record that all lines with this origin make up. */
  head?: Head;
  listPart?: ListPart;
}

export type LineListener = (line: Line, origin: Origin) => void;

/** The part of a line that a wrapper holds. */
export interface Content {
  start: number;
  end: number;
  escape: Escape | undefined;
  origin: Origin;
  /** A container's `stdout` or `stderr`. A fragment goes on in the next content from the same channel. */
  channel: string;
  isFragment: boolean;
}

export function unwrappedOrigin(writer: string): Origin {
  return { writer, prefix: undefined, time: undefined };
}

/** The origin of what lies inside one more wrapper. */
export function within(outer: Origin, writer: string, prefix: string, time: string | undefined): Origin {
  return {
    writer: outer.writer && writer ? `${outer.writer} ${writer}` : outer.writer || writer,
    prefix: outer.prefix ? outer.prefix + prefix : prefix,
    time: time ?? outer.time,
  };
}

export function stampOf({ time }: Origin): Stamp | undefined {
  return time === undefined ? undefined : parseStamp(time);
}
