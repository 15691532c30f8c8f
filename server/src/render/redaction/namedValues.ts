// Finds the values whose key says that they are sensitive.
import type { Found } from './found';
import { meaningOfKey, type KeyMeaning } from './keys';
import { readValue, type Value } from './readValue';
import { isWord } from './words';

const KEY = String.raw`(?<![\w.-])([\w.-]{1,80})`;
const QUOTE = String.raw`(?:\\{0,15}["'])?`;

/** The ways to write a key before its value. The group is the key, and the value starts where the match ends. */
const FORMS: { pattern: RegExp; isSentence?: boolean }[] = [
  // `key=value`, `key: value`, `"key":"value"`, `key => value`
  { pattern: new RegExp(String.raw`${KEY}${QUOTE}(?:[ \t]{0,20}(?:=>|:=|=(?= ))[ \t]{0,20}|=| ?:[ \t]{0,40})`, 'g') },
  // `--key value`, `"--key", "value"`
  {
    pattern: new RegExp(String.raw`(?<![\w-])(--?[a-z][\w.-]{1,80})${QUOTE},? {0,4}(?<![\w.-])(?!${QUOTE}[-=:])`, 'gi'),
  },
  // A variable as Go, JSON or YAML prints it: `Name:KEY,Value:value`
  {
    pattern: new RegExp(
      String.raw`\b(?:name|key)${QUOTE}[:=] ?${QUOTE}${KEY}${QUOTE}[,\s]{1,40}${QUOTE}value${QUOTE}[:=] ?`,
      'gi',
    ),
  },
  // The apiserver's validation error: `data[key]: Invalid value: "value"`
  { pattern: /(?<![\w-])([\w-]{1,80})\]?: (?:Invalid|Unsupported|Duplicate) value: /g },
  // A variable with its value first, as JSON with other keys may have it
  { pattern: /"value": ?(?="[^"]{1,400}", ?"name": ?"([\w.-]{1,80})")/g },
  // A variable as Go prints it without field names: `{KEY value nil}`
  { pattern: /\{([A-Z][A-Z\d_]{1,80}) /g },
  // `<key>value</key>`
  { pattern: /<([\w.-]{1,80})>(?=[^\s<]{1,200}<\/)/g },
  // `with password "value"`, `the token is value`
  {
    pattern: /\b(password|passphrase|token|api[ _-]?key|access key|secret key|secret(?= is)) (?:is |was )?/gi,
    isSentence: true,
  },
];

/** A value is judged by its start, so that text which is all keys is not read again for each of them. */
const JUDGED_CHARS = 200;
const FILE_PATH = /^(?:\.{0,2}|~)\/[a-z][a-z\d_.-]*\/[\w./-]*$|^[A-Z]:\\|^[\w.-]+\.(?:pem|key|crt|json|yaml)$/;
const DURATION_OR_VERSION = /^(?:[\d.]+(?:[nµm]?s|m|h)){1,3}$|^v\d+\.\d+[\w.-]*$/;
const NAMESPACED_NAME = /^[a-z][a-z\d-]*\/[a-z][a-z\d.-]*$/;
/** A word, a name, an error's code or an HTTP status. */
const PLAIN_WORD = /^[[(]?(?:[A-Za-z][a-z'./-]*|(?:[A-Z][a-z]+)+|[A-Z]+|\d{1,3})$/;

export function findNamedValues(text: string): Found[] {
  const found: Found[] = [];
  for (const { pattern, isSentence } of FORMS) {
    pattern.lastIndex = 0;
    for (let match; (match = pattern.exec(text));) {
      const before = text.charAt(match.index - 1);
      const isInQuery = before === '?' || before === '&';
      const meaning = meaningOfKey(match[1], isInQuery);
      // `*v1.Secret: ` is a Go type, and `repository/auth:tag` is an image.
      if (!meaning || (before === '*' && match[1].includes('.')) || (before === '/' && match[0].endsWith(':')))
        continue;
      const at = pattern.lastIndex;
      const start = readValue(text.slice(at, at + JUDGED_CHARS), meaning, isInQuery);
      if (!start || isHarmless(start, match[1], meaning)) continue;
      if (isSentence ? !standsOut(start) : continuesSentence(text, match, start, meaning)) continue;
      const { offset, text: value } = readValue(text.slice(at), meaning, isInQuery) ?? start;
      pattern.lastIndex = at + offset + value.length;
      found.push({ category: meaning.category, start: at + offset, end: pattern.lastIndex });
    }
  }
  return found;
}

function isHarmless({ text }: Value, key: string, { category, requires }: KeyMeaning): boolean {
  if (requires) return !requires.test(text);
  if (FILE_PATH.test(text) || DURATION_OR_VERSION.test(text)) return true;
  if (category === 'user') return !/[a-z]{2}/i.test(text);
  // Kubernetes components log the name of a Secret under this key.
  return /secret$/i.test(key) && NAMESPACED_NAME.test(text);
}

function standsOut({ text, isQuoted }: Value): boolean {
  return isQuoted ? !text.includes(' ') : text.length >= 6 && /\d/.test(text) && !/^[\d:.TZ-]+$|[/=]./.test(text);
}

/** Whether the key ends a phrase and the value is the next word, as in `cannot get token: connection refused`. */
function continuesSentence(text: string, match: RegExpExecArray, value: Value, meaning: KeyMeaning): boolean {
  if (value.isQuoted || !match[0].endsWith(' ')) return false;
  if (isWord(value.text)) return true;
  if (!match[0].endsWith(': ')) return false;
  const before = text.slice(Math.max(0, match.index - 100), match.index);
  // Go prints nothing for an empty field, so the next field follows: `{User:ann Password: Host:db}`.
  if (/^[A-Z][A-Za-z]+:/.test(value.text) && /(?:\{|[A-Za-z]:\S* )$/.test(before)) return true;
  if (!/[^\s,{-] $/.test(before)) return false;
  const end = match.index + match[0].length + value.offset + value.text.length;
  const after = text.slice(end, end + 12);
  // The package that starts a Go error, such as `x509: `.
  if (after.startsWith(': ') && /^[a-z/]+(?:2|509|64)?$/.test(value.text)) return true;
  const goesOn = /^:? (?!\w+[:=])/.test(after);
  return meaning.isAlsoWord === true && PLAIN_WORD.test(value.text) && goesOn;
}
