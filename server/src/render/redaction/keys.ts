// What the name of a field, flag, header, variable or query parameter says about its value.
import { TextMemo } from '../../util/textMemo';
import type { Category } from './found';

export interface KeyMeaning {
  category: Category;
  /** The key is also an ordinary word, as in `cannot get token: connection refused`. */
  isAlsoWord?: boolean;
  /** A header's value has spaces in it. */
  header?: 'authorization' | 'cookie';
  /** What the value must look like, for a key that mostly names harmless things. */
  requires?: RegExp;
}

const KEY_KINDS =
  'api|access|secret|private|account|signing|encryption|client|license|master|shared|auth|app|session|storage|subscription|certificate|tls|ssh|hmac|routing';
const UNBROKEN = /^(?=.*\d)(?=.*[a-z])[a-z\d+=]{16,}$/i;

/** Each pattern is tried on the key in snake case. The first that matches decides. */
const MEANINGS: [RegExp, KeyMeaning][] = [
  [/authorization$/, { category: 'token', header: 'authorization', isAlsoWord: true }],
  [/cookies?$/, { category: 'token', header: 'cookie', isAlsoWord: true }],
  [/^(?:token|secret|credentials?|creds|auth|pass)$/, { category: 'token', isAlsoWord: true }],
  [
    /(?:pass_?(?:word|wd|phrase|code)|pwd|(?:^|_)(?:pw|psk|(?:require|store|key|db|root|admin|user)?pass|otp)|masterauth)(?:_?(?:\d+|hash|b64|base64))?$/,
    { category: 'token' },
  ],
  [
    /(?:token|secret|_credentials?|_auth|jwt|assertion|session_?id|sessid|docker_?config_?json)(?:_value)?$/,
    { category: 'token' },
  ],
  [
    new RegExp(`(?:${KEY_KINDS})_?key(?:_(?:id|data|base))?$|(?:token|secret)_(?:id|data|string)$`),
    { category: 'token' },
  ],
  [/(?:^|_)(?:key|sig|signature)$/, { category: 'token', requires: UNBROKEN }],
  [
    /(?:^|_)(?:user|usr|user_?name|user_?id|login|session_name)$|^(?:pguser|impersonate)$/,
    { category: 'user', isAlsoWord: true },
  ],
  [
    /(?:account|subscription|tenant|project|owner)(?:_?id)?$/,
    { category: 'account', requires: /^(?:\d{12}|[\da-f-]{36})$/i },
  ],
];
const SECRET_VARIABLE = /^(?=[A-Z\d]+_[A-Z\d_]+$)(?:.*_KEY$|(?:.*_)?(?:PASSWORD|SECRET|TOKEN)_)/;
const ABOUT_SECRET = /_(?:FILE|PATH|DIR|NAMES?|NAMESPACE|REF|TYPE|URL|TTL|TIMEOUT|SECONDS|LENGTH|ENABLED)$/;
const SECRET_PARAMETER = /^(?:code|key|sig|session|ticket|hmac)$|signature$/i;

const meanings = new TextMemo<KeyMeaning | undefined>(1024);

export function meaningOfKey(key: string, isInQuery: boolean): KeyMeaning | undefined {
  return isInQuery && SECRET_PARAMETER.test(key) ? { category: 'token' } : meanings.recall(key, lookUp);
}

function lookUp(key: string): KeyMeaning | undefined {
  const words = key
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[ .-]/g, '_')
    .replace(/^_+/, '')
    .toLowerCase();
  if (SECRET_VARIABLE.test(key) && !ABOUT_SECRET.test(key)) return { category: 'token' };
  if (key === '--as') return { category: 'user' };
  return MEANINGS.find(([pattern]) => pattern.test(words))?.[1];
}
