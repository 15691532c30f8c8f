import { closingQuote, decode, Escape } from './escapes';

/** A key and its value. Offsets are in the record's text; the value's leave out its quotes. */
export interface Field {
  key: string;
  /** Unquoted. Objects and arrays stay as text. */
  value: string;
  quoted: boolean;
  keyStart: number;
  /** The key's length in the text, if it is written under another name there, or not at all. */
  keyLength?: number;
  valueStart: number;
  valueEnd: number;
}

/** The end of the object or array that opens at `from`. */
export function closingBracket(text: string, from: number): number {
  let depth = 0;
  for (let at = from; at < text.length; at++) {
    const char = text[at];
    if (char === '"') at = closingQuote(text, at + 1);
    else if (char === '{' || char === '[') depth++;
    else if ((char === '}' || char === ']') && --depth === 0) return at + 1;
  }
  return text.length;
}

function unescaped(raw: string): string {
  return raw.includes('\\') ? decode(raw, Escape.backslash) : raw;
}

function quotedField(text: string, key: string, keyStart: number, quote: number): Field {
  const valueEnd = closingQuote(text, quote + 1);
  const value = unescaped(text.slice(quote + 1, valueEnd));
  return { key, value, quoted: true, keyStart, valueStart: quote + 1, valueEnd };
}

export function bareField(text: string, key: string, keyStart: number, valueStart: number, valueEnd: number): Field {
  return { key, value: text.slice(valueStart, valueEnd), quoted: false, keyStart, valueStart, valueEnd };
}

const JSON_KEY = /[{,]\s{0,40}"([^"]{1,200})": ?/y;
const JSON_SCALAR = /[^,}\n]*/y;

/**
 * The top-level members of the JSON object that opens at `from`. Unlike `JSON.parse`, it keeps offsets, repeated keys
 * and a cut end.
 */
export function jsonFields(text: string, from: number = 0): Field[] {
  const fields: Field[] = [];
  for (let at = from; ;) {
    JSON_KEY.lastIndex = at;
    const key = JSON_KEY.exec(text)?.[1];
    if (key === undefined) return fields;
    const keyStart = text.indexOf('"', at) + 1;
    const start = JSON_KEY.lastIndex;
    let field: Field;
    if (text[start] === '"') field = quotedField(text, key, keyStart, start);
    else if (text[start] === '{' || text[start] === '[') {
      field = bareField(text, key, keyStart, start, closingBracket(text, start));
    } else {
      JSON_SCALAR.lastIndex = start;
      JSON_SCALAR.test(text);
      field = bareField(text, key, keyStart, start, JSON_SCALAR.lastIndex);
    }
    fields.push(field);
    at = field.valueEnd + (field.quoted ? 1 : 0);
  }
}

/** Old operators quote their keys. */
const TEXT_KEY = /(?<=^|\s)("?)([A-Za-z_][\w./-]{0,80})\1=/g;
const BARE_VALUE = /\S*/y;

/** The `key=value` pairs of the klog message that starts at `from`. */
export function textFields(text: string, from: number): Field[] {
  const fields: Field[] = [];
  let at = text[from] === '"' && !text.startsWith('"msg"=', from) ? closingQuote(text, from + 1) : from;
  for (;;) {
    TEXT_KEY.lastIndex = at;
    const match = TEXT_KEY.exec(text);
    if (!match) return fields;
    const field = textField(text, match[2], match.index + match[1].length, TEXT_KEY.lastIndex);
    fields.push(field);
    at = field.valueEnd;
  }
}

function textField(text: string, key: string, keyStart: number, start: number): Field {
  if (text[start] === '"') return quotedField(text, key, keyStart, start);
  if (text.startsWith('<\n', start)) {
    const close = text.indexOf('\n >', start);
    const field = bareField(text, key, keyStart, start + 2, close < 0 ? text.length : Math.max(close, start + 2));
    return { ...field, value: field.value.replace(/^(?:\t|#011)/gm, '') };
  }
  if (/^(?:[{[]|&\{|map\[)/.test(text.slice(start, start + 4))) {
    return bareField(text, key, keyStart, start, closingBracket(text, start));
  }
  BARE_VALUE.lastIndex = start;
  BARE_VALUE.test(text);
  return bareField(text, key, keyStart, start, BARE_VALUE.lastIndex);
}

const END_OF_SUMMARY = /"(?:$|[ \xa0][\w./-]{1,80}=)/y;

/** A klog message without its pairs and quotes. */
export function textSummary(message: string): string {
  if (message[0] !== '"') return message;
  const end = (END_OF_SUMMARY.lastIndex = closingQuote(message, 1));
  return END_OF_SUMMARY.test(message) ? unescaped(message.slice(1, end)) : message;
}

export function fieldValue(fields: Field[], key: string): string | undefined {
  for (const field of fields) if (field.key === key) return field.value;
  return undefined;
}

/** The field named `key`. Failing that, the first field with one of `otherNames`, which is renamed to `key`. */
export function standardField(fields: Field[], key: string, otherNames: string[]): Field | undefined {
  const field = fields.find((each) => each.key === key) ?? fields.find((each) => otherNames.includes(each.key));
  if (field && field.key !== key) Object.assign(field, { key, keyLength: field.key.length });
  return field;
}
