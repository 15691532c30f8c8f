// Why a call failed. Go wraps errors, but the innermost one comes from a small set, whatever the program.
import type { LiteralSearch } from '../util/literalSearch';
import { replaceAny } from '../util/strings';
import type { Advice } from './advice';
import { searchByPattern } from './literals';

interface CallCauseDefinition extends Advice {
  sign: RegExp;
  /** The cause in plain words, given what was called. Without it, the log's own words are clear enough. */
  words?: (target: string) => string;
}

/** In the order that they are tried. */
const CALL_CAUSES = {
  'cert-expired': {
    sign: /certificate has expired|not yet valid/,
    words: (target) => `the certificate of ${target} has expired or is not yet valid`,
    meaning: 'A certificate is outside its period of validity.',
    causes: ['Renewal failed, or the server has not loaded the renewed certificate.', 'A clock is wrong.'],
  },
  'cert-wrong-name': {
    sign: /certificate is (?:not )?valid for|cannot validate certificate for|legacy Common Name/,
    words: (target) => `the certificate of ${target} does not list that name`,
    meaning: "The server's certificate does not list the name or address that was called.",
    causes: ['The certificate was made without that subject alternative name.', "The server's address has changed."],
  },
  'cert-unknown-authority': {
    sign: /unknown authority|unable to load root certificates/,
    words: (target) => `the certificate of ${target} is not trusted`,
    meaning: "The server's certificate is not signed by a CA that this program trusts.",
    causes: ['The CA was replaced, or the wrong CA file is configured.', 'A proxy intercepts TLS.'],
  },
  dns: {
    sign: /\blookup \S{1,254}(?: on |: )|no such host|server misbehaving/,
    words: (target) => `the name ${target.replace(/:\d+$/, '')} does not resolve`,
    meaning: 'The host name could not be looked up, so no connection was tried.',
    causes: ['The name is misspelt, or its Service does not exist.', 'The DNS server is down or cannot be reached.'],
  },
  'connection-refused': {
    sign: /connection refused|actively refused/i,
    words: (target) => `${target} refuses connections`,
    meaning: 'Nothing was listening at the address that was called.',
    causes: ['The server is down, or its Service has no ready pods.', 'The address or port is wrong.'],
  },
  unreachable: {
    sign: /dial tcp \S{1,260} (?:connect: )?(?:i\/o timeout|connection timed out|operation not permitted)|no route to host|network is unreachable|host is down|No agent available|No SSH tunnels|proxy error from \S{1,260} while dialing|Address is not allowed/,
    words: (target) => `${target} cannot be reached`,
    meaning: 'No connection could be opened to the address that was called.',
    causes: ['Its host is down.', 'A firewall, a network policy or a broken pod network drops the packets.'],
  },
  timeout: {
    sign: /deadline exceeded|Client\.Timeout|handshake timeout|i\/o timeout|connection timed out|did not complete within/,
    words: (target) => `${target} did not answer in time`,
    meaning: 'The call was still unanswered when its time ran out.',
    causes: ['The server is overloaded, or waits for something slow.', 'The network drops packets.'],
  },
  canceled: {
    sign: /context canceled|operation was canceled|request canceled/,
    meaning: 'Whatever asked for this work stopped waiting for it.',
  },
  'connection-reset': {
    sign: /\bEOF\b|connection reset|connection lost|broken pipe|GOAWAY|stream error|closed idle connection|use of closed network connection/,
    words: (target) => `${target} dropped the connection`,
    meaning: 'The connection closed before the answer was complete.',
    causes: ['The server stopped or crashed.', 'A proxy or load balancer closed the connection.'],
  },
  'no-space': {
    sign: /no space left on device|disk quota exceeded/,
    meaning: 'A file system is out of space or inodes.',
    checks: [{ purpose: 'On the host, find the full file system.', command: 'df -h' }],
  },
  forbidden: {
    sign: /forbidden|permission denied|operation not permitted|access (?:is )?denied/i,
    meaning: 'The caller is known, but is not allowed to do this.',
    causes: ['A role or policy lacks the permission.', 'A file has the wrong owner or mode.'],
  },
  unauthorized: {
    sign: /unauthori[sz]ed|unauthenticated|authentication (?:required|failed)|invalid (?:credentials|token)/i,
    meaning: "The caller's credentials were missing or were not accepted.",
    causes: ['A token, key or password is wrong or has expired.'],
  },
  'not-found': {
    sign: /not found|no such file or directory|does not exist|no object matching key/,
    meaning: 'Something that the program needs does not exist.',
    causes: ['It has not been created yet, or was deleted.', 'Its name, namespace or path is wrong.'],
  },
} satisfies Record<string, CallCauseDefinition>;

export type CallCause = keyof typeof CALL_CAUSES;

export const CALL_CAUSE_CODES = Object.keys(CALL_CAUSES) as CallCause[];

/** URLs are left out, because a query such as `?timeout=10s` says nothing about the outcome. */
export function withoutUrls(text: string): string {
  return replaceAny(text, /https?:\/\/[^\s"]+/g, '');
}

let signs: LiteralSearch<CallCause> | undefined;

export function callCauseOf(errorText: string): CallCause | undefined {
  const text = withoutUrls(errorText);
  signs ??= searchByPattern(CALL_CAUSE_CODES, (cause) => CALL_CAUSES[cause].sign);
  const candidates = signs.find(text);
  if (candidates.length === 0) return undefined;
  return CALL_CAUSE_CODES.find((cause) => candidates.includes(cause) && CALL_CAUSES[cause].sign.test(text));
}

/** Undefined for a code that is not in this table. */
export function callCauseNamed(code: string | undefined): CallCauseDefinition | undefined {
  return code !== undefined && Object.hasOwn(CALL_CAUSES, code) ? CALL_CAUSES[code as CallCause] : undefined;
}

/** In order of how well they name the server: a URL has its name, where a socket error has only its address. */
const TARGETS = [
  /\blookup ([\w.-]{1,253})(?: on |: )/,
  /\b(?:Get|Put|Post|Patch|Delete|Head) \\{0,7}"?https?:\/\/(?:[^\s/@]{1,200}@)?([\w.:[\]-]{0,260}[\w\]])/,
  /\bdial (?:tcp[46]?|udp|unix) ([^\s"]{1,260}?): /,
  /\b(?:read|write) (?:tcp|udp) \S{1,60}->(\S{1,60}?): /,
  /\bAddr"?: "([^\s"]{1,260})"/,
];

/** The host, address or socket that was called, if the error names it. */
export function targetOf(errorText: string): string | undefined {
  for (const pattern of TARGETS) {
    const target = pattern.exec(errorText)?.[1];
    if (target) return target;
  }
  return undefined;
}
