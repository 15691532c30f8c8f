import { fieldValue, jsonFields } from '../log/fields';
import type { LogRecord } from '../log/record';
import { firstLine, replaceAny } from '../util/strings';
import { objectText } from './objectText';

const SHAPE_CHARS = 240;
/** Only this much of a text decides its shape. */
export const MASKED_CHARS = 4 * SHAPE_CHARS;
const MASK = '…';
const QUOTED_NAME = /"[^"\s]{1,300}"/g;
const IN_WORD = String.raw`[\w.:/@%?&=*+µ-]`;
/** A word from its first digit or slash on. The group is the part before that. Seeking the digit first is quicker. */
const VALUE = new RegExp(String.raw`[\d/](?<=(${IN_WORD}*).)${IN_WORD}*`, 'g');
const ODD_SPACE = /\s{2,}|[^\S ]/g;

/** Masks what differs between two occurrences of one message: ids, addresses, paths, numbers and quoted names. */
export function maskValues(text: string): string {
  const spaced = replaceAny(text.slice(0, MASKED_CHARS), ODD_SPACE, ' ').trim();
  return maskWords(replaceAny(spaced, QUOTED_NAME, `"${MASK}"`)).slice(0, SHAPE_CHARS);
}

/** Masks each word with a digit or a slash in it, but for a colon or full stop at its end. */
function maskWords(text: string): string {
  let masked = '';
  let from = 0;
  for (let value; (value = VALUE.exec(text));) {
    masked += text.slice(from, value.index - value[1].length) + MASK;
    from = VALUE.lastIndex;
    if (text[from - 1] === ':' || text[from - 1] === '.') from--;
  }
  return masked + text.slice(from);
}

const NUMBERED_WORD = /(?<![\w.-]|(?:code|status|resp)\W{1,4})[\w.-]*\d[\w.-]*/gi;

/** Drops each word with a digit in it, but for an exit code or a status. Unlike a shape, the rest keeps its names. */
export function withoutNumbers(text: string): string {
  return text.replace(NUMBERED_WORD, '');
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
  if (record.head.format === 'audit') return auditShapeOf(record);
  // A program lists all its flags at start-up, which would be hundreds of shapes.
  if (record.message.startsWith('FLAG: --')) return `FLAG: --${MASK}`;
  if (!record.isTrace) return maskValues(gistOf(record));
  const name = /^\S+ "([^"/]{0,80})/.exec(record.message)?.[1].trim();
  return name === undefined ? 'Trace steps' : `Trace "${name}"`;
}

/** `Audit event: get leases, 200`. */
function auditShapeOf(record: LogRecord): string {
  const resource = fieldValue(jsonFields(record.field('objectRef') ?? ''), 'resource');
  const code = fieldValue(jsonFields(record.field('responseStatus') ?? ''), 'code');
  const request = [record.field('verb'), resource].filter(Boolean).join(' ');
  return `Audit event: ${request}${code ? `, ${code}` : ''}`.slice(0, SHAPE_CHARS);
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
