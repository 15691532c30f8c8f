// Envelopes carry a line as a quoted value: JSON from Docker and log shippers, logfmt from k0s.
import { closingQuote } from './escapes';
import { levelNamed, type Level } from './head';
import { findStamp, type Stamp } from './time';

const RELAYED = /(?:^| )msg="(?=[IWEF]\d{4} \d|Trace\[|\{\\")/;
const CARRIER = new RegExp(
  String.raw`(?:^\s*|[{,] ?)"(log|message|Message|MESSAGE|@message|textPayload|log_s|line)": ?"|${RELAYED.source}|(?:^| )(msg)="`,
  'g',
);
const WRITER =
  /(?:"(?:pod_?[nN]ame|PodName|container_?[nN]ame|logStreamName|@logStream)": ?"| component="?)([^"\s]{1,200})/g;

export interface Envelope {
  /** The ranges of the quoted contents. An export may put many entries on one line. */
  contents: [start: number, end: number][];
  /** Docker's own format, in which a content without a line break is a fragment. */
  docker: boolean;
  writer: string;
  stamp?: Stamp;
  /** Given by platforms that take the klog header off. */
  level?: Level;
}

/** Whether a logfmt line only passes on a line of some other process, as k0s's do. */
export function relaysOutput(text: string): boolean {
  return text.includes(' stream=std') || RELAYED.test(text);
}

/** The envelope in `text`, unless a record starts before it, at `anchor`. */
export function findEnvelope(text: string, anchor: number): Envelope | undefined {
  const contents: Envelope['contents'] = [];
  let outside = '';
  let from = 0;
  let docker = false;
  let relays: boolean | undefined;
  CARRIER.lastIndex = 0;
  for (let match; (match = CARRIER.exec(text));) {
    if (from === 0 && anchor >= 0 && anchor < match.index + match[0].length) return undefined;
    // Other loggers write `msg=` too; it is an envelope only when it relays a process's output.
    if (match[2] && !(relays ??= text.includes(' stream=std'))) return undefined;
    const start = CARRIER.lastIndex;
    outside += text.slice(from, start);
    from = CARRIER.lastIndex = closingQuote(text, start);
    contents.push([start, from]);
    docker = match[1] === 'log';
  }
  if (contents.length === 0) return undefined;
  outside += text.slice(from);
  const severity = /"severity": ?"(\w+)/.exec(outside)?.[1];
  return {
    contents,
    docker: docker && outside.includes('"stream":'),
    writer: [...new Set(Array.from(outside.matchAll(WRITER), (match) => match[1]))].slice(0, 3).join(' '),
    stamp: findStamp(outside),
    level: severity === undefined ? undefined : levelNamed(severity),
  };
}
