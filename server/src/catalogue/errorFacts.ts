// Reads what any Go error says, whether or not the catalogue knows its message.
import { replaceAny } from '../util/strings';
import { truncate } from '../util/wording';
import { callCauseNamed, callCauseOf, targetOf, type CallCause } from './callCauses';
import { unwrapError } from './errorChain';

export interface ErrorFacts {
  /** Why it failed: the innermost error, in plain words where the table of causes has them. */
  reason: string;
  /** What the program was doing, then as many of the inner errors as fit in a title, ending in the reason. */
  summary: string;
  cause: CallCause | undefined;
  /** The host, address or socket that was called. */
  target: string | undefined;
}

const LONGEST_ACTION = 90;
const LONGEST_REASON = 200;
/** A reason of this length needs no further error around it. */
const CLEAR_REASON = 45;
/** A summary longer than this loses the errors in its middle. */
const LONGEST_SUMMARY = 150;
/** Only the end of a longer error is read. */
const LONGEST_ERROR = 2000;
const MAX_NESTING = 4;
/** An error's words are looked for in this many of its lines. */
const MAX_LINES = 6;

/** Layers that say only how the error travelled. */
const TRANSPORT =
  /rpc error: code = \w+ desc = |Error response from daemon: |Internal error occurred: |connection error: desc = |transport: |(?:output: )?time="[^"]{1,40}" level=\w+ msg=|: unknown(?="?$)/g;
/** The kubelet's code for a container's state, which the title says in words. */
const CONTAINER_STATE = /^(?:ErrImage\w+|\w+Container\w*Error): /;
/** A last error that is a quotation, or a list of errors. */
const NESTED = /^(?:\w+: )?(?:"(.*)"|\[(.*)\])$/;
/** The errors of the call itself, which a cause's plain words replace. */
const CALL =
  /^(?:\w+: )*(?:(?:Get|Put|Post|Patch|Delete|Head) "?http|dial |(?:read|write) (?:tcp|udp)|[Ee]rror while dialing)/;
/** An error that makes sense only with the one around it. */
const VAGUE =
  /^(?:\w+: )*(?:\S+(?: \S+)?$|no such file or directory|timed out waiting for the condition|context deadline exceeded|exit status \d+$|operation not permitted|no space left|read-only file system|device or resource busy|the server could not find)/;

const LONG_ID = /\b([\da-f]{12})[\da-f]{52}\b/g;
/** A path at the start of a word. The groups are its first three parts and its last. */
const LONG_PATH = /(\/(?<![^ ]\/)[\w.-]{1,40}(?:\/[\w.-]{1,40}){2})\/[^\s:]{30,1000}(\/[\w.-]{1,80})/g;

/** `heading` is the message of a structured record, whose error is in a field. */
export function errorFactsOf(errorText: string, heading: string = ''): ErrorFacts {
  const text = firstSentenceOf(errorText).slice(-LONGEST_ERROR);
  const cause = callCauseOf(text);
  const target = cause && targetOf(text);
  const words = target && callCauseNamed(cause)?.words?.(target);
  const chain = chainOf(shortenIds(replaceAny(text, TRANSPORT, '')), 0);
  let from = words ? chain.findIndex((part) => CALL.test(part)) : -1;
  if (from < 0) from = Math.max(0, chain.length - 1);
  let innermost = chain.at(-1) ?? '';
  while (!words && from > 0 && innermost.length < CLEAR_REASON && VAGUE.test(chain[from]))
    innermost = `${chain[--from]}: ${innermost}`;
  const reason = shorten(words || withoutEndMarks(innermost.replace(CONTAINER_STATE, '')));
  const outer = chain.slice(0, from);
  return { reason, summary: summaryOf(heading ? [heading, ...outer] : outer, reason), cause, target };
}

/** The first line, and the next one too if it goes on with the error. */
function firstSentenceOf(text: string): string {
  if (!text.includes('\n')) return /\w/.test(text) ? text.trim() : '';
  const [first = '', next = ''] = text
    .split('\n', MAX_LINES)
    .map((line) => line.trim())
    .filter((line) => /\w/.test(line));
  if (next.startsWith('caused by: ')) return `${first}: ${next.slice('caused by: '.length)}`;
  return first.endsWith(':') ? `${first} ${next}`.trimEnd() : first;
}

function withoutEndMarks(text: string): string {
  let end = text.length;
  while (end > 0 && /[.:\s]/.test(text[end - 1])) end--;
  return text.slice(0, end);
}

/** Keeps both ends, since either may hold the cause. */
function shorten(reason: string): string {
  const half = LONGEST_REASON / 2;
  return reason.length > LONGEST_REASON ? `${reason.slice(0, half)}…${reason.slice(1 - half)}` : reason;
}

function chainOf(text: string, depth: number): string[] {
  const parts = unwrapError(text);
  const nested = depth < MAX_NESTING ? NESTED.exec(parts.at(-1) ?? '') : null;
  if (!nested) return parts;
  const inner = nested[1]?.replace(/\\(["\\])/g, '$1') ?? nested[2];
  return [...parts.slice(0, -1), ...chainOf(inner, depth + 1)];
}

/** `outer` are the errors around the reason, outermost first. */
function summaryOf(outer: string[], reason: string): string {
  if (outer.length === 0) return reason;
  const start = truncate(withoutEndMarks(outer[0]), LONGEST_ACTION);
  let end = reason;
  for (let n = outer.length - 1; n > 0 && start.length + outer[n].length + end.length <= LONGEST_SUMMARY; n--)
    end = `${outer[n]}: ${end}`;
  return end ? `${start}: ${end}` : start;
}

/** Cuts container ids and digests to the length that their tools show, and long paths to their ends. */
function shortenIds(text: string): string {
  return replaceAny(replaceAny(text, LONG_ID, '$1'), LONG_PATH, '$1/…$2');
}
