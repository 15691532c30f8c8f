/** The ways in which a wrapper alters text. */
export const Escape = {
  ansi: 1,
  backslash: 2,
  csv: 3,
  yamlSingle: 4,
  yamlDouble: 5,
  lostSpace: 6,
  byteList: 7,
} as const;
export type Escape = (typeof Escape)[keyof typeof Escape];

/** Up to four escapes, three bits each, the outermost in the highest bits. 0 is plain text. */
export type Codec = number;
export const CODEC_BITS = 12;

export function canDecodeFurther(codec: Codec): boolean {
  return codec < 512;
}

export function withEscape(codec: Codec, escape: Escape): Codec {
  return (codec << 3) | escape;
}

interface Decoder {
  pattern: RegExp;
  meaningOf: (sequence: string) => string;
}

const CODE_POINT = String.raw`u[\da-fA-F]{4}|x[\da-fA-F]{2}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}`;
const DECODERS: Record<Escape, Decoder> = {
  // eslint-disable-next-line no-control-regex
  [Escape.ansi]: { pattern: /\x1b\[[\d;?]{0,40}[A-Za-z]/g, meaningOf: () => '' },
  // JSON's escapes and Go's.
  [Escape.backslash]: {
    pattern: new RegExp(String.raw`\\(?:${CODE_POINT}|[abfnrtv"\\/'])`, 'g'),
    meaningOf: afterBackslash,
  },
  [Escape.csv]: { pattern: /""/g, meaningOf: () => '"' },
  [Escape.yamlSingle]: { pattern: /''/g, meaningOf: () => "'" },
  [Escape.yamlDouble]: {
    pattern: new RegExp(String.raw`\\(?:${CODE_POINT}|[0_abefnrtv"\\/ \t])`, 'g'),
    meaningOf: afterBackslash,
  },
  // A space at the end of a line, which a terminal has dropped.
  [Escape.lostSpace]: { pattern: /$/g, meaningOf: () => ' ' },
  // UTF-8 as a JSON list of numbers: the punctuation, or the bytes of one character.
  [Escape.byteList]: {
    pattern: /[[\], ]+|(?:19[4-9]|2\d\d)(?:, ?1(?:2[89]|[3-8]\d|9[01])){1,3}|\d+/g,
    meaningOf: (sequence) => Buffer.from(sequence.match(/\d+/g)?.map(Number) ?? []).toString(),
  },
};
const CONTROLS: Record<string, string> = {
  0: '\0',
  _: '\xa0',
  a: '\x07',
  b: '\b',
  e: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

function afterBackslash(sequence: string): string {
  if (sequence.length > 2) return String.fromCodePoint(parseInt(sequence.slice(2), 16));
  return CONTROLS[sequence[1]] ?? sequence[1];
}

export function decode(raw: string, codec: Codec): string {
  if (codec === 0) return raw;
  const { pattern, meaningOf } = DECODERS[(codec & 7) as Escape];
  return decode(raw, codec >> 3).replace(pattern, meaningOf);
}

/** For each character of the decoded text, and for its end, the offset in `raw` that it came from. */
export function rawOffsets(raw: string, codec: Codec): Uint32Array {
  if (codec === 0) return new Uint32Array(raw.length + 1).map((_, offset) => offset);
  const { pattern, meaningOf } = DECODERS[(codec & 7) as Escape];
  const outer = rawOffsets(raw, codec >> 3);
  const offsets = new Uint32Array(outer.length);
  let from = 0;
  let count = 0;
  for (const match of decode(raw, codec >> 3).matchAll(pattern)) {
    while (from < match.index) offsets[count++] = outer[from++];
    for (let units = meaningOf(match[0]).length; units > 0; units--) offsets[count++] = outer[from];
    from += match[0].length;
  }
  while (from < outer.length) offsets[count++] = outer[from++];
  return offsets.subarray(0, count);
}

/** How many of the characters before `end` are ANSI codes, which belong to no character of the decoded text. */
export function trailingColourCodes(raw: string, end: number): number {
  // eslint-disable-next-line no-control-regex
  return /(?:\x1b\[[\d;?]{0,40}[A-Za-z])+$/.exec(raw.slice(Math.max(0, end - 64), end))?.[0].length ?? 0;
}

/** The offset of the quote that closes a string whose content starts at `from`, or the text's length. */
export function closingQuote(text: string, from: number): number {
  for (let at = text.indexOf('"', from); at >= 0; at = text.indexOf('"', at + 1)) {
    if (!isEscaped(text, at, from)) return at;
  }
  return text.length;
}

/** Whether an odd number of backslashes stands before `at`, in a string whose content starts at `from`. */
export function isEscaped(text: string, at: number, from: number): boolean {
  let slashes = 0;
  while (at - slashes > from && text[at - slashes - 1] === '\\') slashes++;
  return slashes % 2 === 1;
}
