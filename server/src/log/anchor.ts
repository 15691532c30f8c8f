// A line's anchor is where its record's header starts. Whatever stands before it is a wrapper.
import { jsonFields } from './fields';
import { COREDNS_HEADER } from './headers/coredns';
import { CUT_HEADER, KLOG_HEADER } from './headers/klog';
import { LOGFMT_HEADER, relaysOutput, terminalHeaderLength } from './headers/logfmt';
import { CAPNSLOG_HEADER, readHead } from './headers/readHead';
import { TOOL_HEADER } from './headers/tool';
import { ZAP_HEADER } from './headers/zap';
import { MAX_PREFIX_CHARS } from './limits';
import { MONTHS } from './time';

/** Headers that are never a part of a wrapper. */
const CERTAIN = new RegExp(
  String.raw`${KLOG_HEADER}|(?<!\S)(?:Trace\[\d{1,20}\]: |${CUT_HEADER}|${CAPNSLOG_HEADER})|(?<![^\s|\]>]|": )\{"[\w@.]{1,20}":`,
  'g',
);
/** Headers that may also be the prefix of a certain one, as when a CI system passes on klog lines through logrus. */
const POSSIBLE = new RegExp(
  String.raw`(?<=^|\s|^"|[,;]")(?:${ZAP_HEADER}|${LOGFMT_HEADER}|${COREDNS_HEADER}|${TOOL_HEADER})`,
  'g',
);
/** The start of a record's quoted message or fields. A header after it is only quoted. */
const OPENS_VALUE = /msg="|\{".|\t\{"|\t(?:debug|info|warn|error)\t[^{]{0,400}\{"/i;
/** Text that leads up to a quoted line, and so is no prefix. */
const PROSE =
  /(?:(?:^| )[a-z]+ [a-z]+:?|\b(?:stdout|stderr|output|err|error):) $|^\[?(?:error|warning|fatal|info)[\]:]/i;
const ANY_KLOG_HEADER = new RegExp(KLOG_HEADER);
const LEVEL_KEY = /"(?:level|severity|log\.level)":/;
const LOGGER_KEYS = new Set(['logger', 'caller', 'controller', 'error', 'stacktrace']);
const SHIPPER_KEY = /^(?:kubernetes|stream|log|logName|resource|host|hostname|(?:pod|container)_?name)$/i;

const USUAL_START = /[IWEF]\d{4} \d\d:|Trace\[/y;
const ISO_TIME = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[\d.]{0,10}(?:Z|[+-]\d\d:?\d\d)`;
/** Prefixes that are told by their shape alone, so that lines before the first header lose them too. */
const WELL_KNOWN = new RegExp(
  String.raw`^(?:${ISO_TIME} \{(?:\w+=[^{}]{1,300})?\}|(?:(?:${MONTHS.join('|')}) [ \d]\d [\d:.]{8,15}|${ISO_TIME}) \S{1,80} [^\s:]{1,80}:|${ISO_TIME}|[\w.-]{1,80} {1,40}\|)(?: |$)`,
);

/** Whether a klog header or a trace's tag starts at `at`, as one does on nearly every line. */
export function startsUsually(text: string, at: number): boolean {
  USUAL_START.lastIndex = at;
  return USUAL_START.test(text);
}

/** The length of the prefix of `text` that is told by its shape alone; 0 if it has none. */
export function wellKnownPrefixLength(text: string): number {
  return WELL_KNOWN.exec(text)?.[0].length ?? 0;
}

/** Where the first thing that can start a record lies in `text`, or -1. */
export function findAnchor(text: string): number {
  const start = text.slice(0, MAX_PREFIX_CHARS + 100);
  const certain = findCertain(text, start);
  if (certain === 0) return 0;
  // Most wrapped lines have a short prefix and no value in it, and need no second search.
  if (certain > 0 && !OPENS_VALUE.test(start.slice(0, certain + 2))) return certain;
  const possible = findPossible(text, start);
  if (possible < 0 || certain < 0) return Math.max(possible, certain);
  return OPENS_VALUE.test(start.slice(possible, certain + 2)) ? possible : certain;
}

function findCertain(text: string, start: string): number {
  CERTAIN.lastIndex = 0;
  for (let match; (match = CERTAIN.exec(start)) && match.index <= MAX_PREFIX_CHARS;) {
    if (text[match.index] !== '{' || isJsonRecord(text, match.index)) return match.index;
  }
  return -1;
}

function findPossible(text: string, start: string): number {
  POSSIBLE.lastIndex = 0;
  const at = POSSIBLE.exec(start)?.index ?? -1;
  if (at < 0 || at > MAX_PREFIX_CHARS || relaysOutput(text)) return -1;
  if (at > 0 && PROSE.test(start.slice(wellKnownPrefixLength(start), at))) return -1;
  const inner = at + terminalHeaderLength(start, at);
  // RKE's messages start with a phase in brackets, as kubeadm's do.
  if (inner === at || /^\[[a-z]/.test(start.slice(inner))) return at;
  POSSIBLE.lastIndex = inner;
  return POSSIBLE.exec(start)?.index === inner ? inner : at;
}

/** Whether the object that opens at `at` is a record itself, and not an entry that holds one. */
export function isJsonRecord(text: string, at: number): boolean {
  if (text[at] !== '{') return false;
  const key = Math.max(text.indexOf('"auditID":', at), text.indexOf('"msg":', at));
  if (key >= 0 && text.lastIndexOf('{', key) === at) return true;
  if (key >= 0 && jsonFields(text, at).some((field) => field.key === 'auditID' || field.key === 'msg')) return true;
  return text.indexOf('{"') === at && text.includes('"message":') && LEVEL_KEY.test(text) && hasOwnMessage(text, at);
}

/** Some loggers call their message `message`, and so do the log shippers that wrap another program's line. */
function hasOwnMessage(text: string, at: number): boolean {
  const members = jsonFields(text, at);
  const message = members.find(({ key }) => key === 'message')?.value;
  if (message === undefined || !members.some(({ key }) => LEVEL_KEY.test(`"${key}":`))) return false;
  const isFromLogger = members.some(({ key }) => LOGGER_KEYS.has(key));
  if (!isFromLogger && (/^\s/.test(message) || members.some(({ key }) => SHIPPER_KEY.test(key)))) return false;
  const { format } = readHead(message);
  return (format === 'unparsed' || format === 'other') && (isFromLogger || !ANY_KLOG_HEADER.test(message));
}
