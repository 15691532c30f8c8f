// Finds the values that have a shape of their own, or a fixed place in a URL, a command or a sentence.
import { matchesOf, type Category, type Found } from './found';
import { isBase64Text } from './randomStrings';
import { isWord } from './words';

/** The first group is the value, or else the whole match. A pattern with a group needs the `d` flag. */
type Pattern = [category: Category, pattern: RegExp, accepts?: (value: string) => boolean];

const isNoWord = (value: string): boolean => !isWord(value);
const hasDigitAndLetter = (value: string): boolean => /\d/.test(value) && /[a-z]/i.test(value);
/** The common name of a server, a component or an authority. */
const SERVER_NAME = /^(?:kube|etcd|\*)|(?:\bca|\.(?:com|net|org|io|dev|local|internal|svc))$|@\d+$/i;

const TOKENS: Pattern[] = [
  // A private key, to its end or as far as it goes. Its line breaks may be escaped.
  [
    'token',
    /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\{1,15}[nr]){0,80}(?![\s\\])((?:Proc-Type:[^]{0,60}?DEK-Info: [\w,-]+)?[a-z\d+/=\s\\]*[a-z\d+/=])/dgi,
  ],
  // The short last line of a key that was logged a line at a time. Its other lines look random.
  ['token', /\] ((?:[a-z\d+/]{4}){1,4}(?:[a-z\d+/]{2}==|[a-z\d+/]{3}=))$/dgi],
  // A JSON web token, a bootstrap token (but not an Event's name), and the access keys of AWS and Google.
  ['token', /(?<![\w-])eyJ[\w-]{8,}(?:\.[\w-]+){0,4}/g],
  ['token', /\b[a-z\d]{6}\.(?!1[5-9][\da-f]{14})[a-z\d]{16}\b/g, hasDigitAndLetter],
  ['token', /\b(?:A[KS]IA[A-Z\d]{16}\b|AIza[\w-]{35}|ya29\.[\w.-]{20,}|sha256~[\w-]{20,})/g],
  ['token', /\bbearer +([\w.~+/-]{3,}[\w~+/-]=*)/dgi, isNoWord],
  ['token', /\bbasic +([a-z\d+/]{4,}={0,2})/dgi, (value) => isBase64Text(value) && isNoWord(value)],
  // A password in a URL or in a DSN of Go's MySQL driver. It may contain an @ or a slash.
  ['token', /:\/\/[^\s:/"[]{0,100}:(?!\d{1,5}[/,?])([^\s"/]{1,200}|[^\s"@]{1,200})@/dg],
  ['token', /\w:(?!\/\/)([^\s":]{1,100})@(?:tcp|unix)\(/dg],
  // A password hash in crypt's format.
  ['token', /\$(?:[156y]|2[aby]|apr1|argon2\w{1,2})\$[\w$./+=,]{16,}/g],
  // Passwords on command lines and in SQL.
  ['token', /(?<!\S)(?:-u|--user|--proxy-user)[ =]['"]?[\w.@-]{1,64}:(?!\d+\b)([^\s"'…]+)/dg],
  ['token', /\b(?:mysql\w{0,8}|mariadb)\b[^\n]{0,200}? -p['"]?([^\s"'\\…]+)/dg],
  ['token', /\b(?:(?:login|sshpass)\b[^\n]{0,200}? -p|redis-cli\b[^\n]{0,200}? -a) ['"]?([^\s"'\\…]+)/dg],
  ['token', /\bidentified by '([^'\n]{1,200})/dgi],
  // Webhook URLs whose path is the secret.
  ['token', /(?:hooks\.slack\.com\/\w+|discord(?:app)?\.com\/api\/webhooks|api\.telegram\.org)\/([\w/:-]{12,})/dg],
];

const USERS: Pattern[] = [
  ['user', /:\/\/([\w.%+@-]{1,100}):(?!\d{1,5}[/,?])[^\s"@]{0,200}@/dg],
  ['user', /:\/\/([\w.%+-]{1,100})@/dg],
  ['user', /@(?:tcp|unix)\((?<=([\w.-]{1,64}):[^\s":]{1,100}@\w+\()/dg],
  ['user', /(?<!\S)-u ['"]?([\w.@-]{1,64}):(?!\d+\b)\S/dg],
  // An e-mail address, but not a URL's password and host, a Go module's version or a systemd unit.
  [
    'user',
    /(?<![\w.+-])[\w.+-]{1,64}@(?=[\w-]{1,61}\.)(?<!:\/\/[^\s/"]{1,300}|:\/\/[^\s/":]{0,100}:(?!\d+\/)[^\s"]{1,200})(?!v\d)(?:[a-z\d][\w-]{0,60}\.){1,6}(?!service|slice|scope)[a-z]{2,20}\b/gi,
  ],
  ['user', /\bsystem:(?:node|serviceaccount|bootstrap):[\w.:-]{1,200}\w/g],
  ['user', /\barn:aws[\w-]{0,10}:(?:iam|sts)::\d{12}:[\w+=.@/-]{0,300}\w/g],
  ['user', /\b(?:oidc|ldap|saml|sso|okta|keycloak|dex)[:#](?!\/\/|v?\d|latest)[\w.@+-]{1,100}\w/gi],
  ['user', /\b(?:users?|username) \\*["']([^"'\\\n…]{1,200})/dgi],
  ['user', /\b(?:(?:for|as|invalid) user|(?:password|publickey) for) (?!user |invalid )([\w.@-]{1,64}\w)/dgi, isNoWord],
  ['user', /\buser\.DefaultInfo\{Name: ?\\*"?([^\s"\\,}…]{1,200})/dg],
  ['user', /\bCN ?= ?([\w.:@*-]{0,64}\w(?: [A-Z][a-z]+\b(?!=)){0,3})/dg, (name) => !SERVER_NAME.test(name)],
  ['user', /(?<![\w.])(?:\/home\/|\/Users\/|[A-Z]:\\+Users\\+)(?!kubernetes)([\w.-]{1,64})/dg],
];

const ACCOUNTS: Pattern[] = [
  ['account', /\barn:aws[\w-]{0,10}:[\w-]{1,40}:[\w-]{0,30}:(\d{12})\b/dg],
  ['account', /\b\d{12}(?=\.dkr\.ecr)/g],
  ['account', /(?:\baccount |authenticator(?:-aws)?:|\.amazonaws\.com\/)(\d{12})\b/dgi],
  ['account', /(?:\/subscriptions|login\.microsoftonline\.com|sts\.windows\.net)\/([\da-f-]{36})/dgi],
  ['account', /\bprojects\/([a-z\d-]{6,30})\/(?:zones|regions|global|locations|secrets|serviceAccounts|topics)\b/dg],
];

const PATTERNS = [...TOKENS, ...USERS, ...ACCOUNTS];

export function findByPattern(text: string): Found[] {
  const found: Found[] = [];
  for (const [category, pattern, accepts] of PATTERNS) {
    for (const match of matchesOf(pattern, text)) {
      const [start, end] = match.indices?.[1] ?? [match.index, match.index + match[0].length];
      if (accepts?.(text.slice(start, end)) ?? true) found.push({ category, start, end });
    }
  }
  return found;
}
