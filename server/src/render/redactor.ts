import { escapeRegExp } from '../util/strings';
import { listOf, plural } from '../util/wording';

type Category = 'ip' | 'user' | 'token';

const NOUNS: Record<Category, [one: string, several: string]> = {
  ip: ['IP address', 'IP addresses'],
  user: ['user name', 'user names'],
  token: ['token-like string', 'token-like strings'],
};

/**
 * The whole match of each pattern is replaced. Tokens go first, because a token may contain text that looks like an
 * address.
 */
const PATTERNS: [Category, RegExp][] = [
  ['token', /\beyJ[\w-]{8,}(?:\.[\w-]*){0,2}/g],
  ['token', /(?<=\bBearer )(?!token\b)[\w.~+/=-]{8,}/g],
  [
    'token',
    /(?<=(?:token|password|passwd|secret|api[_-]?key)\\?"?=\\?"?|(?:token|password|passwd|api[_-]?key)\\?": ?\\?")[^\s"\\&,<]+/gi,
  ],
  ['token', /\b(?=[a-z\d.]{0,22}\d)[a-z\d]{6}\.[a-z\d]{16}\b/g],
  ['token', /(?<![\w+])(?=[\w+]{0,31}\d)[A-Za-z\d+_]{32,}={0,2}/g],
  [
    'user',
    /(?<=\b(?:user|user_?name)\\?"?(?:[=:] ?| )\\?")[^"\\<]{1,200}|(?<=\b(?:user|user_?name)=)[^\s"\\,<]{1,200}/gi,
  ],
  ['user', /\bsystem:(?:node|serviceaccount|bootstrap):[\w.:-]{1,200}\w/g],
  ['user', /(?<![\w.+-])[\w.+-]{1,64}@(?:[a-z][\w-]{0,60}\.){1,6}[a-z]{2,20}\b/gi],
  // The second alternative matches an address that was truncated in a title.
  ['ip', /(?<![\w.])(?:\d{1,3}\.){3}\d{1,3}(?!\d|\.\d)|(?<![\w.])(?:\d{1,3}\.){2,3}\d{0,3}(?=…)/g],
  ['ip', /(?<![\da-z])(?:(?:[\da-f]{1,4}:){7}[\da-f]{1,4}|(?:[\da-f]{1,4}:){1,6}(?::[\da-f]{1,4}){1,6})(?!\w)/gi],
];
/** These values are the same in every cluster, so they reveal nothing and are kept. */
const WELL_KNOWN = /^(?:127\.0\.0\.1|0\.0\.0\.0|system:(?:anonymous|apiserver|kube-[\w-]+))$/;

/** Replaces IP addresses, user names and tokens with placeholders. The same value always gets the same placeholder. */
export class Redactor {
  readonly #placeholders: Record<Category, Map<string, string>> = { ip: new Map(), user: new Map(), token: new Map() };
  readonly #patterns = [...PATTERNS];

  /**
   * `users` are user names known to occur in the logs. They are replaced wherever they appear, even where no pattern
   * matches.
   */
  constructor(users: string[]) {
    const names = users
      .filter(Boolean)
      .sort((a, b) => b.length - a.length)
      .map(escapeRegExp);
    if (names.length > 0)
      this.#patterns.push(['user', new RegExp(`(?<![\\w<-])(?:${names.join('|')})(?![\\w-])`, 'g')]);
  }

  redact(text: string): string {
    return this.#patterns.reduce(
      (redacted, [category, pattern]) => redacted.replace(pattern, (value) => this.#placeholder(category, value)),
      text,
    );
  }

  /** A note for the reader: how many values were replaced so far, and which kinds of value are never replaced. */
  get summary(): string {
    const counts = Object.entries(this.#placeholders).map(([category, found]) =>
      plural(found.size, ...NOUNS[category as Category]),
    );
    return `Replaced with placeholders: ${listOf(counts)}. Not replaced: loopback addresses, host and node names, namespaces, object, client and webhook names, and audit ids. Read it through before you share it.`;
  }

  #placeholder(category: Category, value: string): string {
    if (WELL_KNOWN.test(value)) return value;
    const found = this.#placeholders[category];
    if (!found.has(value)) found.set(value, `<${category}-${found.size + 1}>`);
    return found.get(value) ?? '';
  }
}
