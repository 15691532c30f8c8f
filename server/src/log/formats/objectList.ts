// The indented JSON lists of `kubectl cluster-info dump`. Their indentation shows where each item starts and ends.
import { textOf, type Line } from '../line';
import type { ListPart } from '../origin';
import { findStamp, type Stamp } from '../time';

export interface ObjectList {
  /** Such as `NodeList`. */
  kind: string;
  /** One level of indentation. */
  indent: string;
  inItem: boolean;
}

const KIND = /^( {2,4})"kind": "([A-Z]\w{0,80}List)",$/;
const EVENT_TIME = /^ {6,12}"(lastTimestamp|eventTime)": "(2[^"]{18,40})"/;

/** The list that starts with this line, which is the one after its opening brace. */
export function listStartedBy(text: string): ObjectList | undefined {
  const match = text.charCodeAt(0) === 32 ? KIND.exec(text) : null;
  return match ? { kind: match[2], indent: match[1], inItem: false } : undefined;
}

/** Undefined for a line that cannot be in the list, which was then cut short. */
export function partOf({ indent, inItem }: ObjectList, text: string): ListPart | undefined {
  if (text === '}') return 'frame';
  if (text[0] !== ' ') return undefined;
  if (text === `${indent}]`) return 'tail';
  if (text === `${indent}${indent}{`) return 'item-start';
  if (!inItem) return 'frame';
  return text.startsWith(`${indent}${indent}}`) ? 'item-end' : 'item';
}

/** When an Event last happened. */
export function eventStamp(lines: Line[]): Stamp | undefined {
  const times = lines.map((line) => EVENT_TIME.exec(textOf(line))).filter((match) => match !== null);
  const time = times.find((match) => match[1] === 'lastTimestamp') ?? times.at(0);
  return time && findStamp(time[2]);
}
