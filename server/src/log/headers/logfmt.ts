// `key=value` lines from logrus, slog and go-kit, and the two forms of logrus that put the message before the pairs.
import { bareField, fieldValue, standardField, textFields, type Field } from '../fields';
import { headOf, levelNamed, type Head } from '../head';
import { findStamp, parseStamp } from '../time';

/** The quotes are doubled in a spreadsheet's cell. */
const VALUE = String.raw`(?:""?[^"]{1,200}""?|[^\s"]{1,200})`;
const LEVEL = String.raw`(?:level|lvl)="{0,2}[A-Za-z]{3,9}(?:[+-]\d)?"{0,2} `;
const PAIRS = String.raw`(?:logger=${VALUE} )?(?:time|ts|t|timestamp)=${VALUE} (?:[\w.]{1,40}=${VALUE} ){0,4}${LEVEL}|${LEVEL}(?:time|ts|msg|caller|source)=`;
/** `FATA[0000] `, with the seconds since the start or a time. */
const TERMINAL = String.raw`(TRAC|DEBU|INFO|WARN|ERRO|FATA|PANI)\[(\d[\d:.TZ+ -]{3,40})\] `;
const CALICO = String.raw`(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3}) \[([A-Z]{4,7})\]\[\d{1,10}\] ([^\s:]{1,200} \d{1,7}): `;
export const LOGFMT_HEADER = `(?:${PAIRS}|${TERMINAL}|${CALICO})`;

const PAIRS_START = new RegExp(`^(?:${PAIRS})`);
const TERMINAL_START = new RegExp(`^${TERMINAL}`);
const CALICO_START = new RegExp(`^${CALICO}`);
const SITE_KEYS = new Set(['caller', 'source', 'file']);
const RECORD_IN_MESSAGE = /(?:^| )msg="(?:[IWEF]\d{4} \d|Trace\[|\{\\")/;

/** Whether a line only passes on a line of some other process, and so is no record itself. */
export function relaysOutput(text: string): boolean {
  return text.includes('msg="') && (text.includes(' stream=std') || RECORD_IN_MESSAGE.test(text));
}

/** The length of logrus's terminal header at `at`, or 0. Prow puts such a header before each line that it passes on. */
export function terminalHeaderLength(text: string, at: number): number {
  return text[at + 4] === '[' ? (TERMINAL_START.exec(text.slice(at, at + 60))?.[0].length ?? 0) : 0;
}

export function readLogfmt(text: string): Head | undefined {
  if (PAIRS_START.test(text)) return pairsHead(text);
  const terminal = TERMINAL_START.exec(text);
  if (terminal) {
    return withTrailingPairs(
      text,
      headOf('logfmt', levelNamed(terminal[1]), terminal[0].length, findStamp(terminal[2])),
    );
  }
  const calico = CALICO_START.exec(text);
  if (!calico) return undefined;
  const [header, time, level, site] = calico;
  const head = withTrailingPairs(text, headOf('logfmt', levelNamed(level), header.length, findStamp(time)));
  return { ...head, site: site.replace(' ', ':'), siteStart: header.length - site.length - 2 };
}

function pairsHead(text: string): Head {
  const members = textFields(text, 0);
  const level = levelNamed(standardField(members, 'level', ['lvl'])?.value);
  const time = fieldValue(members, 'ts') ?? standardField(members, 'time', ['t', 'timestamp'])?.value;
  const message = standardField(members, 'msg', ['message']) ?? bareField(text, 'msg', 0, text.length, text.length);
  const caller = members.find(({ key, value }) => SITE_KEYS.has(key) && /\.go:\d{1,7}$/.test(value));
  const head = headOf('logfmt', level, message.valueStart, parseStamp(time ?? ''));
  return { ...head, site: caller?.value ?? '', siteStart: caller?.valueStart ?? 0, message, members };
}

/** The fields are the unbroken run of pairs that ends the line. A pair with words after it is a part of the message. */
function withTrailingPairs(text: string, head: Head): Head {
  const start = head.messageStart;
  const members: Field[] = [];
  let end = text.length;
  for (const field of textFields(text, start).reverse()) {
    if (field.keyStart === start || text.slice(field.valueEnd + (field.quoted ? 1 : 0), end).trim() !== '') break;
    members.push(field);
    end = field.keyStart;
  }
  const message = bareField(text, 'msg', start, start, start + text.slice(start, end).trimEnd().length);
  return { ...head, message, members: members.reverse() };
}
