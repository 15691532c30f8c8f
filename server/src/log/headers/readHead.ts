import { headOf, levelNamed, type Head, type Level } from '../head';
import { stampOf, type Origin } from '../origin';
import { findStamp } from '../time';
import { readCoreDns } from './coredns';
import { readJson } from './json';
import { CLOCK, readCutKlog, readKlog } from './klog';
import { readLogfmt } from './logfmt';
import { readTool } from './tool';
import { readZap } from './zap';

export const CAPNSLOG_HEADER = String.raw`\d{4}-\d\d-\d\d ${CLOCK} [CEWNIDT] \| `;

const CAPNSLOG = new RegExp(`^${CAPNSLOG_HEADER}`);
const BARE = /^(?:Trace\[\d{1,20}\]:|http2?: |(panic: |fatal error: ))/;
const STAMPED = /^(?:time="|\[)?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d[\d.:Z+-]{0,20}["\]]?\s/;
const LEVEL_WORD = /^\s?(?:level=|\[)?(debug|info|warn|error|fatal|panic)/i;
const TOOL_OUTPUT = /^(?:\[?(error|warning|fatal|info)(?:\]|:| from server)|level=(\w+) )/i;

/** Reads the header of a record's first line, in whichever format it is. */
export function readHead(text: string): Head {
  if (text[0] === '{') return readJson(text) ?? headOf('unparsed', 'unknown', 0);
  return (
    readKlog(text) ??
    readBare(text) ??
    readCutKlog(text) ??
    readCapnslog(text) ??
    readZap(text) ??
    readLogfmt(text) ??
    readCoreDns(text) ??
    readTool(text) ??
    readOther(text)
  );
}

/** The same, for a line whose klog header a platform may have moved into fields. */
export function readWrappedHead(text: string, origin: Origin): Head {
  if (origin.head) return origin.head;
  const head = readHead(text);
  if (!origin.header?.site || head.format === 'klog') return head;
  return { ...movedHead(origin.header.level, origin.header.site), stamp: stampOf(origin) };
}

/** The head of a klog record whose text is its message alone. */
export function movedHead(level: Level, site: string): Head {
  return { ...headOf('klog', level, 0), site, siteStart: -1 };
}

function readBare(text: string): Head | undefined {
  const bare = BARE.exec(text);
  return bare ? headOf('bare', bare[1] ? 'fatal' : 'unknown', 0) : undefined;
}

function readCapnslog(text: string): Head | undefined {
  const header = CAPNSLOG.exec(text)?.[0];
  return header ? headOf('capnslog', levelNamed(header.at(-4)), header.length, findStamp(header)) : undefined;
}

function readOther(text: string): Head {
  const stamped = STAMPED.exec(text)?.[0];
  if (stamped) {
    const level = levelNamed(LEVEL_WORD.exec(text.slice(stamped.length, stamped.length + 20))?.[1]);
    return headOf('other', level, stamped.length, findStamp(stamped));
  }
  const tool = TOOL_OUTPUT.exec(text);
  return tool ? headOf('other', levelNamed(tool[1] ?? tool[2]), 0) : headOf('unparsed', 'unknown', 0);
}
