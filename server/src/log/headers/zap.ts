// zap's console form, as controller-runtime writes it: `TIME LEVEL [logger] [caller] message [{fields}]`. Tabs separate
// the columns, but a paste may have turned them into spaces.
import { bareField, closingBracket, jsonFields } from '../fields';
import { headOf, levelNamed, type Head } from '../head';
import { parseStamp } from '../time';

const TIME = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[\d.]{0,10}(?:Z|[+-]\d\d:?\d\d)|1\.\d{1,20}e\+09|1\d{9}\.\d{1,9}`;
const LEVEL = String.raw`DEBUG|INFO|WARN|ERROR|DPANIC|PANIC|FATAL|LEVEL\(-\d{1,3}\)`;
/** A level in lower case could be the first word of a sentence, so a single space after it is not enough. */
export const ZAP_HEADER = String.raw`(${TIME})[ \t]{1,8}((?:${LEVEL})(?=[ \t])|(?:${LEVEL.toLowerCase()}|Level\(-\d{1,3}\))(?=\t|  ))[ \t]{1,8}`;

const HEADER = new RegExp(`^${ZAP_HEADER}`);
const CALLER = /([^\s:]{1,200}\.go:\d{1,7})[ \t]{1,8}/y;
const LOGGER_BEFORE_TAB = /([^\t]{1,200})\t/y;
/** Among spaces, a logger is a word before a caller or a wide gap, a dotted name, or kubebuilder's `setup`. */
const LOGGER_BEFORE_SPACE =
  /([\w./-]{1,200}(?= {2}| [^\s:]{1,200}\.go:\d)|[A-Za-z][\w-]{0,60}(?:\.[A-Za-z][\w-]{0,60}){1,8}|setup) {1,8}/y;
const FIELDS_START = /[ \t]\{"/g;
/** A Go function's full name, or the indented path on the line after it. */
const STACK_LINE = /^(?:\s|[\w~%/-]{1,200}\.[\w(]\S*(?: \S+\.go:\d+)?\s*$)/;

export function readZap(text: string): Head | undefined {
  const header = HEADER.exec(text);
  if (!header) return undefined;
  const fieldsStart = findFields(text, header[0].length - 1);
  const members = jsonFields(text, fieldsStart);
  const columns = text.slice(0, fieldsStart).trimEnd();
  let at = header[0].length;
  const column = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    return pattern.exec(columns)?.[1];
  };

  const loggerPattern = header[0].endsWith('\t') ? LOGGER_BEFORE_TAB : LOGGER_BEFORE_SPACE;
  const logger = column(CALLER) === undefined ? column(loggerPattern) : undefined;
  if (logger !== undefined) {
    members.unshift({ ...bareField(text, 'logger', at, at, at + logger.length), quoted: true, keyLength: 0 });
    at = loggerPattern.lastIndex;
  }
  const site = column(CALLER) ?? '';
  const siteStart = site ? at : 0;
  if (site) at = CALLER.lastIndex;

  const message = bareField(text, 'msg', at, at, Math.max(at, columns.length));
  return { ...headOf('zap', levelNamed(header[2]), at, parseStamp(header[1])), site, siteStart, message, members };
}

/** Where the object that ends the line opens, or the line's length. The message may hold objects of its own. */
function findFields(text: string, from: number): number {
  const end = text.trimEnd().length;
  FIELDS_START.lastIndex = from;
  for (let match; (match = FIELDS_START.exec(text));) {
    FIELDS_START.lastIndex = closingBracket(text, match.index + 1);
    if (FIELDS_START.lastIndex >= end) return match.index + 1;
  }
  return text.length;
}

/** Whether a line can be a part of the stack trace that zap prints after an error. */
export function isStackLine(text: string): boolean {
  return STACK_LINE.test(text);
}
