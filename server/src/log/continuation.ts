// Which lines belong to the record before them.
import type { Head } from './head';
import { isStackLine } from './headers/zap';
import { journalPrefixOf } from './formats/journal';
import type { Origin } from './origin';
import { clockDistance } from './time';

/** The lines of one message reach the journal together, though their stamps may fall either side of a full second. */
const ONE_MESSAGE_MS = 1000;
const INDENTED = /^\s/;

/** Whether a line, taken on its own, could be a further line of some record. */
export function mayContinue({ format, level }: Head, text: string, origin: Origin): boolean {
  return (
    !origin.isWholeEntry && (format === 'unparsed' || (format === 'tool' && (level === 'error' || INDENTED.test(text))))
  );
}

/** Whether `text`, which has no header or only a tool's, continues the record whose first line is `firstLine`. */
export function continues(record: Head, firstLine: string, line: Head, text: string): boolean {
  if (line.format === 'tool') {
    const isFailedCheck = line.level === 'error' && record.format === 'tool' && record.level === 'fatal';
    return isFailedCheck || (firstLine.endsWith('=<') && INDENTED.test(text));
  }
  if (text.startsWith('```')) return false;
  switch (record.format) {
    case 'klog':
    case 'capnslog':
    case 'bare':
      return true;
    case 'zap':
      return isStackLine(text);
    case 'tool':
      return record.level === 'fatal' || INDENTED.test(text);
    default:
      return !record.members && INDENTED.test(text);
  }
}

/** Whether the journal shows that a line was written apart from the line before it: later, or by another process. */
export function startsJournalEntry(before: Origin, origin: Origin, text: string): boolean {
  const entry = INDENTED.test(text) ? undefined : journalPrefixOf(origin.prefix);
  const previous = entry && journalPrefixOf(before.prefix);
  if (!entry || !previous) return false;
  if (entry.process !== previous.process) return true;
  const gap =
    entry.date === previous.date
      ? entry.timeOfDay - previous.timeOfDay
      : Math.abs(clockDistance(previous.timeOfDay, entry.timeOfDay));
  return gap > ONE_MESSAGE_MS;
}

/** Whether a line is a part of the explanation that `journalctl -x` prints, with no prefix, under an entry. */
export function explainsEntry(before: Origin, text: string): boolean {
  return text.startsWith('░░') && journalPrefixOf(before.prefix) !== undefined;
}

/** Whether a line for which a platform gives a level is a message of its own, like the headerless one before it. */
export function standsAlone(before: Head, text: string): boolean {
  return before.format === 'bare' && before.level !== 'fatal' && !INDENTED.test(text);
}
