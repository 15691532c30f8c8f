import type { LogRecord } from '../log/record';
import { firstLine } from '../util/strings';
import { objectText } from './objectText';

const SHAPE_CHARS = 240;
const MASK = '…';
/** A whole word with a digit or a slash in it. The group is the colon or full stop that ends it. */
const VALUE = /(?<![\w.:/@%?&=*+µ-])[A-Za-z_.:@%?&=*+µ-]*[\d/][\w.:/@%?&=*+µ-]*?([:.]?)(?![\w.:/@%?&=*+µ-])/g;

/** Masks what differs between two occurrences of one message: ids, addresses, paths, numbers and quoted names. */
export function maskValues(text: string): string {
  return text
    .slice(0, 4 * SHAPE_CHARS)
    .replace(/"[^"\s]{1,300}"/g, `"${MASK}"`)
    .replace(VALUE, `${MASK}$1`)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim()
    .slice(0, SHAPE_CHARS);
}

/** The message with its error, if that is a field, but without its other fields. */
export function gistOf(record: LogRecord): string {
  if (record.head.format === 'object') return firstLine(objectText(record.text) || record.text).trim();
  const summary = firstLine(record.summary).trim();
  const isStructured = record.head.members !== undefined || record.summary !== record.message;
  const error = isStructured ? firstLine(record.field('err') ?? record.field('error') ?? '') : '';
  if (!error) return summary;
  return summary === 'Unhandled Error' ? error : `${summary}: ${error}`;
}

/** The same for records that say the same thing about different objects, at different times, in different runs. */
export function shapeOf(record: LogRecord): string {
  if (!record.isTrace) return maskValues(gistOf(record));
  const name = /^\S+ "([^"/]{0,80})/.exec(record.message)?.[1].trim();
  return name === undefined ? 'Trace steps' : `Trace "${name}"`;
}

/** What a line starts with, up to its level. */
const STAMP = /^(?:time="|\[)?\d{4}[-/]\d\d[-/]\d\d[T ]\S{8,30}\s/;
const SPLIT_FORMATS = new Set(['zap', 'logfmt', 'coredns', 'tool']);

/**
 * The masked line with its level and fields, for the formats whose shape leaves those out. A user's routine message
 * may have been taken from the whole line.
 */
export function lineShapeOf(record: LogRecord): string {
  return SPLIT_FORMATS.has(record.head.format) ? maskValues(firstLine(record.text).replace(STAMP, '')) : '';
}
