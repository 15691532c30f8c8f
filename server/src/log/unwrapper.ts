import { findAnchor } from './anchor';
import { findEnvelope, type Envelope } from './envelope';
import { Escape } from './escapes';
import type { Level } from './head';
import { MAX_PREFIX_CHARS, MAX_RECORD_CHARS } from './limits';
import { decodeLine, sliceLine, textOf, type Line } from './line';
import { listStartedBy, partOf, type ListPart, type ObjectList } from './objectList';
import { prefixLength, writerIn } from './prefix';
import { findStamp, type Stamp } from './time';

/** What the wrappers around a line said about it. */
export interface Origin {
  /** Tells interleaved pods and a dump's sections apart. Empty in a plain log. */
  writer: string;
  stamp?: Stamp;
  level?: Level;
  /** The text of the prefixes that were taken off the line. */
  prefix?: string;
  listPart?: ListPart;
}

export interface UnwrapperState {
  section: Origin;
  templates: RegExp[];
  /** Fragments that wait for the rest of their line. */
  fragments: Map<string, { line: Line; length: number; origin: Origin }>;
  /** The origin of the file's last line, for the further parts of a very long one. */
  last: Origin;
  inCsvValue: boolean;
  list: ObjectList | undefined;
  dockerEndsLines: boolean;
  sawRecord: boolean;
  wrapped: boolean;
}

const PLAIN = /^(?:[IWEF]\d{4} \d\d:|Trace\[)/;
const CRI = /\d\d:\d\d:\d\d[\d.]{0,10}(?:Z|[+-]\d\d:\d\d) (std(?:out|err)) ([FP])(?: |$)/;
/** A JSON record in a spreadsheet's cell, where its doubled quotes hide it from the rule for prefixes. */
const CSV_JSON = /^(?:[^{]{0,400}[,;])?"(?=\{""\w)/;
const SECTION = /^(?:\* )?(?:==> (.{1,200}) <==|==== START logs for (?:container )?(.{1,300}) ====|==== END logs for )/;
const DOCKER_FRAGMENT_CHARS = 16_000;
const MAX_DEPTH = 4;

export function isSectionMarker(text: string): boolean {
  return SECTION.test(text);
}

/** Takes the wrappers off the file's lines, however they are stacked, and hands on what the program wrote. */
export class Unwrapper {
  state: UnwrapperState = {
    section: { writer: '' },
    templates: [],
    fragments: new Map(),
    last: { writer: '' },
    inCsvValue: false,
    list: undefined,
    dockerEndsLines: false,
    sawRecord: false,
    wrapped: false,
  };
  readonly #onLine: (line: Line, origin: Origin) => void;

  constructor(onLine: (line: Line, origin: Origin) => void) {
    this.#onLine = onLine;
  }

  feed(line: Line): void {
    const { state } = this;
    if (state.inCsvValue) this.#csvValue(line, state.last);
    else if (!this.#takeListLine(line)) this.#unwrap(line, line[0].column > 0 ? state.last : state.section, 0);
  }

  flush(): void {
    for (const [key, { line, origin }] of this.state.fragments) {
      this.state.fragments.delete(key);
      this.#unwrap(line, origin, MAX_DEPTH);
    }
  }

  /** Hands on a line of a dump's list as it is: an object's `message` is no envelope. Returns false for other lines. */
  #takeListLine(line: Line): boolean {
    const { state } = this;
    const text = textOf(line);
    const list = (state.list ??= listStartedBy(text));
    if (!list) return false;
    const listPart = partOf(list, text);
    if (!listPart || text === '}') state.list = undefined;
    if (!listPart) return false;
    list.inItem = listPart === 'item-start' || listPart === 'item';
    const writer = list.inItem || listPart === 'item-end' ? list.kind : state.section.writer;
    this.#onLine(listPart === 'item-start' ? sliceLine(line, text.length - 1) : line, { writer, listPart });
    return true;
  }

  #unwrap(wrapped: Line, origin: Origin, depth: number): void {
    const { state } = this;
    let line = wrapped;
    let text = textOf(line);
    if (text.includes('\x1b')) {
      text = textOf((line = decodeLine(line, Escape.ansi)));
      state.wrapped = true;
    }
    if (PLAIN.test(text)) {
      state.sawRecord = true;
      return this.#handOn(line, origin);
    }
    const section = SECTION.exec(text);
    if (section) return this.#handOn(line, (state.section = { writer: section.at(1) ?? section.at(2) ?? '' }));
    const csv = depth === 0 ? CSV_JSON.exec(text) : null;
    if (csv) return this.#csvValue(sliceLine(line, csv[0].length), this.#within(origin, csv[0]));
    const anchor = findAnchor(text);
    if (anchor !== 0 && depth < MAX_DEPTH) {
      const envelope = findEnvelope(text, anchor);
      const limit = envelope?.contents[0][0] ?? (anchor < 0 ? MAX_PREFIX_CHARS : anchor);
      const cri = CRI.exec(text.slice(0, limit));
      if (cri) {
        const inner = this.#within(origin, text.slice(0, cri.index + cri[0].indexOf(' ')));
        return this.#join(sliceLine(line, cri.index + cri[0].length), inner, cri[1], cri[2] === 'P', depth);
      }
      if (envelope) return this.#open(line, text, envelope, origin, depth);
    }
    const length = prefixLength(text, anchor, state.templates, state.sawRecord);
    state.sawRecord ||= anchor >= 0;
    if (length === 0) return this.#handOn(line, origin);
    const prefix = text.slice(0, length);
    if (/(?:^|[,;])"$/.test(prefix)) this.#csvValue(sliceLine(line, length), this.#within(origin, prefix));
    else this.#handOn(sliceLine(line, length), this.#within(origin, prefix));
  }

  #within(outer: Origin, prefix: string): Origin {
    this.state.wrapped ||= /\S/.test(prefix);
    const writer = `${outer.writer} ${writerIn(prefix)}`.trim();
    return {
      writer,
      stamp: findStamp(prefix) ?? outer.stamp,
      level: outer.level,
      prefix: (outer.prefix ?? '') + prefix,
    };
  }

  #join(part: Line, origin: Origin, channel: string, isFragment: boolean, depth: number): void {
    const { fragments } = this.state;
    if (!isFragment && fragments.size === 0) return this.#unwrapLines(part, origin, depth);
    const key = `${origin.writer} ${channel}`;
    const whole = fragments.get(key) ?? { line: [], length: 0, origin };
    for (const piece of part) whole.line.push(piece);
    whole.length += textOf(part).length;
    if (isFragment && whole.length < MAX_RECORD_CHARS) fragments.set(key, whole);
    else {
      fragments.delete(key);
      this.#unwrapLines(whole.line, whole.origin, depth);
    }
  }

  #open(line: Line, text: string, envelope: Envelope, outer: Origin, depth: number): void {
    const { state } = this;
    const before = text.slice(0, Math.min(envelope.contents[0][0], MAX_PREFIX_CHARS));
    const { writer, stamp, prefix } = this.#within(
      outer,
      before.slice(0, before.search(/\{|"|\b(?:time|level|msg)=|$/)),
    );
    const origin = {
      writer: `${writer} ${envelope.writer}`.trim(),
      stamp: envelope.stamp ?? stamp,
      level: envelope.level,
      prefix,
    };
    const channel = text.includes('"stream":"stdout"') ? 'stdout' : 'stderr';
    state.wrapped = true;
    for (const [start, end] of envelope.contents) {
      const content = decodeLine(sliceLine(line, start, end), Escape.backslash);
      const ended = textOf(content).endsWith('\n');
      state.dockerEndsLines ||= envelope.docker && ended;
      const isFragment = envelope.docker && !ended && (state.dockerEndsLines || end - start >= DOCKER_FRAGMENT_CHARS);
      this.#join(content, origin, channel, isFragment, depth);
    }
  }

  /** An envelope's content may hold line breaks of its own. */
  #unwrapLines(content: Line, origin: Origin, depth: number): void {
    const text = textOf(content);
    for (const { index, 0: run } of text.matchAll(/[^\r\n]+/g)) {
      this.#unwrap(
        run.length === text.length ? content : sliceLine(content, index, index + run.length),
        origin,
        depth + 1,
      );
    }
  }

  /** A spreadsheet's quoted value doubles its quotes and runs on, over lines, to a single one. */
  #csvValue(line: Line, origin: Origin): void {
    const text = textOf(line);
    let end = text.indexOf('"');
    while (end >= 0 && text[end + 1] === '"') end = text.indexOf('"', end + 2);
    const closes = end >= 0 && /^"(?:[,;]|\s*$)/.test(text.slice(end));
    this.state.inCsvValue = end < 0;
    this.#handOn(
      end < 0 || closes ? decodeLine(sliceLine(line, 0, end < 0 ? Infinity : end), Escape.csv) : line,
      origin,
    );
  }

  #handOn(line: Line, origin: Origin): void {
    this.state.last = origin;
    if (line.length > 0) this.#onLine(line, origin);
  }
}
