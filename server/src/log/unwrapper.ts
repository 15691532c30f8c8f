import { findAnchor, startsUsually } from './anchor';
import { Escape } from './escapes';
import { criContent, prefixedCriContent } from './formats/cri';
import { dockerContent, isFragment, type DockerState } from './formats/docker';
import { isFromDocker, originOf, type Entry } from './formats/entry';
import { joinFragment, type Fragments } from './formats/fragments';
import { grepContent, learnGrep, type GrepState } from './formats/grep';
import { entriesIn, entriesStart } from './formats/json';
import { listStartedBy, partOf, type ObjectList } from './formats/objectList';
import { behindLastPrefix, behindPrefix, learnPrefix, noPrefixes, type Prefixes } from './formats/prefix';
import { relayedContent } from './formats/relay';
import { sectionStartedBy } from './formats/section';
import { MAX_PREFIX_CHARS } from './limits';
import { decodeLine, sliceLine, textOf, type Line } from './line';
import type { Loss } from './loss';
import { unwrappedOrigin, type Content, type LineListener, type Origin } from './origin';

interface UnwrapperState {
  section: Origin;
  prefixes: Prefixes;
  fragments: Fragments;
  docker: DockerState;
  grep: GrepState;
  list: ObjectList | undefined;
  /** The origin of the file's last line, for the further parts of a very long one. */
  last: Origin;
  /** The line of the file on which the last entry's text starts. */
  entryLine: number;
  losses: Set<Loss>;
  sawEntry: boolean;
  sawRecord: boolean;
  wrapped: boolean;
  entriesShareLines: boolean;
}

const MAX_DEPTH = 4;

/** Takes the wrappers off the file's lines, however they are stacked, and hands on what the program wrote. */
export class Unwrapper {
  state: UnwrapperState = {
    section: unwrappedOrigin(''),
    prefixes: noPrefixes(),
    fragments: new Map(),
    docker: { endingWriters: new Set() },
    grep: { form: undefined },
    list: undefined,
    last: unwrappedOrigin(''),
    entryLine: -1,
    losses: new Set(),
    sawEntry: false,
    sawRecord: false,
    wrapped: false,
    entriesShareLines: false,
  };
  readonly #onLine: LineListener;

  constructor(onLine: LineListener) {
    this.#onLine = onLine;
  }

  feed(line: Line): void {
    const { state } = this;
    if (!this.#takeListLine(line)) this.#unwrap(line, line[0].column > 0 ? state.last : state.section, 0);
  }

  feedEntry(entry: Entry, outer: Origin = this.state.section, depth: number = 0): void {
    const { state } = this;
    const lines = entry.lines ?? [];
    const origin = originOf(entry, outer);
    const entryLine = lines.at(0)?.at(0)?.line ?? -1;
    state.entriesShareLines ||= entryLine >= 0 && entryLine === state.entryLine && depth === 0;
    state.entryLine = entryLine;
    state.wrapped = state.sawEntry = true;
    if (entry.loss) state.losses.add(entry.loss);
    if (entry.head) return lines.forEach((line) => this.#handOn(line, origin));
    if (lines.length !== 1 || !isFromDocker(entry)) return this.#unwrapText(lines, origin, depth);
    const text = textOf(lines[0]);
    const channel = entry.values.channel ?? '';
    this.#join(
      lines[0],
      { origin, channel, isFragment: isFragment(text.endsWith('\n'), text.length, origin, state.docker) },
      depth,
    );
  }

  flush(): void {
    for (const [key, { line, origin }] of this.state.fragments) {
      this.state.fragments.delete(key);
      this.#unwrapText([line], origin, MAX_DEPTH);
    }
  }

  /** Hands on a line of a dump's list as it is: an object's `message` is no entry. Returns false for other lines. */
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
    const own = listPart === 'item-start' ? sliceLine(line, text.length - 1) : line;
    this.#onLine(own, { ...unwrappedOrigin(writer), listPart });
    return true;
  }

  /** A header at the start, a wrapper of a fixed shape and the last line's prefix are told without a search. */
  #unwrap(coloured: Line, origin: Origin, depth: number): void {
    const { state } = this;
    const hasColours = textOf(coloured).includes('\x1b');
    const line = hasColours ? decodeLine(coloured, Escape.ansi) : coloured;
    const text = textOf(line);
    state.wrapped ||= hasColours;
    if (startsUsually(text, 0) || origin.header?.site) {
      state.sawRecord = true;
      return this.#handOn(line, origin);
    }
    const content =
      (depth === 0 ? grepContent(text, origin, state.grep) : undefined) ??
      (depth < MAX_DEPTH && (criContent(text, origin) ?? dockerContent(text, origin, state.docker)));
    if (content) return this.#open(line, content, depth);
    const known = behindLastPrefix(text, origin, state.prefixes);
    if (known) this.#handOn(sliceLine(line, known.length), known.origin);
    else this.#search(line, text, origin, depth);
  }

  #search(line: Line, text: string, origin: Origin, depth: number): void {
    const { state } = this;
    const section = sectionStartedBy(text);
    if (section !== undefined) return this.#handOn(line, (state.section = unwrappedOrigin(section)));
    if (depth === 0 && learnGrep(text, state.grep)) return this.#unwrap(line, origin, depth);
    const anchor = findAnchor(text);
    if (anchor !== 0 && depth < MAX_DEPTH) {
      const json = entriesStart(text, anchor);
      const relayed = json < 0 ? relayedContent(text, anchor, origin) : undefined;
      const limit = json >= 0 ? json : (relayed?.start ?? (anchor < 0 ? MAX_PREFIX_CHARS : anchor));
      const content = prefixedCriContent(text, limit, origin) ?? relayed;
      if (content) return this.#open(line, content, depth);
      const entries = json < 0 ? [] : entriesIn(line, text, json);
      if (entries.length > 0) {
        const outer = behindPrefix(origin, text[json] === '{' ? text.slice(0, Math.min(json, MAX_PREFIX_CHARS)) : '');
        return entries.forEach((entry) => this.feedEntry(entry, outer, depth));
      }
    }
    const prefix = learnPrefix(text, anchor, state.prefixes, state.sawRecord);
    state.sawRecord ||= anchor >= 0;
    state.wrapped ||= /\S/.test(prefix);
    if (prefix === '') this.#handOn(line, origin);
    else this.#handOn(sliceLine(line, prefix.length), behindPrefix(origin, prefix));
  }

  #open(line: Line, content: Content, depth: number): void {
    const part = sliceLine(line, content.start, content.end);
    this.state.wrapped = true;
    this.#join(content.escape ? decodeLine(part, content.escape) : part, content, depth);
  }

  #join(part: Line, content: Pick<Content, 'origin' | 'channel' | 'isFragment'>, depth: number): void {
    const { fragments } = this.state;
    if (!content.isFragment && fragments.size === 0) return this.#unwrapText([part], content.origin, depth);
    const whole = joinFragment(fragments, part, content);
    if (whole) this.#unwrapText([whole.line], whole.origin, depth);
  }

  /** What a wrapper holds may have line breaks of its own. A header in its fields is that of the first line. */
  #unwrapText(contents: Line[], first: Origin, depth: number): void {
    let origin = first;
    for (const content of contents) {
      for (const line of splitAtBreaks(content)) {
        this.#unwrap(line, origin, depth + 1);
        if (origin.header) origin = { ...origin, header: undefined };
      }
    }
  }

  #handOn(line: Line, origin: Origin): void {
    this.state.last = origin;
    if (line.length > 0) this.#onLine(line, origin);
  }
}

function splitAtBreaks(content: Line): Line[] {
  const text = textOf(content);
  if (!text.includes('\n') && !text.includes('\r')) return text === '' ? [] : [content];
  return Array.from(text.matchAll(/[^\r\n]+/g), ({ index, 0: run }) => sliceLine(content, index, index + run.length));
}
