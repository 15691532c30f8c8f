// Says where the value after a key starts and ends.
import type { KeyMeaning } from './keys';

export interface Value {
  text: string;
  offset: number;
  isQuoted: boolean;
}

/** Bytes as Go prints them: `[104 117]` or `[]byte{0x68, 0x75}`. */
const BYTES = /^(\[|\[\](?:byte|uint8)\{)((?:0x[\da-f]{1,2}|\d{1,3})[, ][\da-fx, ]+)/;
/** A YAML block, to the end of its first line. */
const BLOCK = /^([|>][+-]?\n\s+)(.+)/;
/** The start of a list, a pointer's type or a Python prefix, and then a quote with the backslashes that escape it. */
const OPENING = /^(?:\[\]string\{|\[(?=[\w"'\\<])|[bu](?=['"]))?(\\*["'`])?/;
const STRUCTURE = /^(?:(?:&[\w.]+|\w+\.[A-Z]\w+)\{|\{(?![^\s":{}]+\})|\(\*|map\[|\[\]|0xc[\da-f]{9}\b)/;
const SCHEME = /^(?:bearer|basic|token|negotiate|ntlm|api-?key|splunk|sharedkey|aws) +/i;
const END_OF_LINE = /["\n…]|\\{1,15}["nr]|$/;
const END_OF_COOKIES = /(?<!;)\s|["'…]|\\{1,15}["nr]|$/;
/** A comma, semicolon or bracket may be part of a password, so it ends the value only before another field. */
const END_OF_WORD = /[\s"…]|\\{1,15}["'nrt]|<\/|[,;&](?:[\w.-]{1,60}[=:]|(?:User|Initial|Data) )|[}\]],|$/;
const END_OF_PARAMETER = /[\s"'…&#\\]|$/;

/** `text` starts after the key and its separator. Undefined if no value or a whole structure follows. */
export function readValue(text: string, { header }: KeyMeaning, isInQuery: boolean): Value | undefined {
  const whole = BYTES.exec(text) ?? BLOCK.exec(text);
  if (whole) return { text: whole[2], offset: whole[1].length, isQuoted: true };
  const [opening = '', quote] = OPENING.exec(text) ?? [];
  if (!opening && STRUCTURE.test(text)) return undefined;
  const scheme = SCHEME.exec(text.slice(opening.length))?.[0] ?? '';
  const offset = opening.length + scheme.length;
  const rest = text.slice(offset);
  let end = isInQuery ? END_OF_PARAMETER : END_OF_WORD;
  if (header === 'cookie') end = END_OF_COOKIES;
  else if (header && /^(?:digest |oauth |aws4-)/i.test(rest)) end = END_OF_LINE;
  const value = quote ? upToQuote(rest, quote) : withoutEndMarks(rest.slice(0, rest.search(end)));
  // In `msg="bad token:" pod=x` the quote closes a string.
  if (!value || (quote && /^[,:}\]]?\s|^[,:}\]]\\*"|^[}\]]*$/.test(rest.slice(0, 20)))) return undefined;
  return { text: value, offset, isQuoted: Boolean(quote) || scheme !== '' };
}

/** A quote with more backslashes than the opening one is part of the value. A value that was cut has no closing quote. */
function upToQuote(text: string, quote: string): string {
  for (let at = 0; at < text.length; at++) {
    if (text[at] === '\n' || text[at] === '…' || (text.startsWith(quote, at) && text[at - 1] !== '\\'))
      return text.slice(0, at);
  }
  return text;
}

function withoutEndMarks(text: string): string {
  let end = text.length;
  while (end > 0 && ",;.:)]}'".includes(text[end - 1])) end--;
  return text.slice(0, end);
}
