// Docker's json-file: `{"log":"text\n","stream":"stderr","time":"…"}`. A text without a line break is a fragment.
import { closingQuote, Escape, isEscaped } from '../escapes';
import { within, type Content, type Origin } from '../origin';

const START = '{"log":"';
const END = /","stream":"(stdout|stderr)","time":"([^"]{1,40})"\}$/y;
/** Docker cuts a line after 16 KiB. */
const FRAGMENT_CHARS = 16_000;

export interface DockerState {
  /** The writers whose texts end with a line break. Log shippers write the same fields, but take that off. */
  endingWriters: Set<string>;
}

/** Undefined for a line with any other fields, which is read as an export's entry. */
export function dockerContent(text: string, outer: Origin, state: DockerState): Content | undefined {
  if (!text.startsWith(START)) return undefined;
  const end = (END.lastIndex = closingQuote(text, START.length));
  const fields = END.exec(text);
  if (!fields) return undefined;
  const isEnded = text.endsWith('n', end) && isEscaped(text, end - 1, START.length);
  return {
    start: START.length,
    end: isEnded ? end - 2 : end,
    escape: Escape.backslash,
    origin: within(outer, '', '', fields[2]),
    channel: fields[1],
    isFragment: isFragment(isEnded, end - START.length, outer, state),
  };
}

export function isFragment(isEnded: boolean, length: number, { writer }: Origin, state: DockerState): boolean {
  if (isEnded) state.endingWriters.add(writer);
  return !isEnded && (state.endingWriters.has(writer) || length >= FRAGMENT_CHARS);
}
