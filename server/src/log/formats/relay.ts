// A logfmt line that only passes on a line of another process, as k0s's do: `msg="text" component=etcd stream=stderr`.
import { closingQuote, Escape } from '../escapes';
import { relaysOutput } from '../headers/logfmt';
import { within, type Content, type Origin } from '../origin';
import { findStamp } from '../time';
import { behindPrefix } from './prefix';

const MESSAGE = /(?:^| )msg="/;
const COMPONENT = / component="?([^"\s]{1,200})/;
const FIRST_PAIR = /\{|"|\b(?:time|level|msg)=/;

/** Undefined if a record starts before the message, at `anchor`. */
export function relayedContent(text: string, anchor: number, outer: Origin): Content | undefined {
  const message = relaysOutput(text) ? MESSAGE.exec(text) : null;
  if (!message) return undefined;
  const start = message.index + message[0].length;
  if (anchor >= 0 && anchor < start) return undefined;
  const end = closingQuote(text, start);
  const around = text.slice(0, start) + text.slice(end);
  const prefixed = behindPrefix(outer, text.slice(0, text.search(FIRST_PAIR)));
  const origin = within(prefixed, COMPONENT.exec(around)?.[1] ?? '', '', findStamp(around) && around);
  return { start, end, escape: Escape.backslash, origin, channel: '', isFragment: false };
}
