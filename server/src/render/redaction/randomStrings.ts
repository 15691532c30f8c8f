// Finds keys and encoded data that nothing around them names.
import { sumBy } from '../../util/collections';
import { matchesOf, type Found } from './found';

const RUN = /[\w+/-]{8}[\w+/-]*={0,2}/g;
const SEGMENT = /[^/]+/g;
const ALPHANUMERIC = /[a-z\d]+/gi;
const SHORTEST_RANDOM = 20;
const SHORTEST_IN_ONE_CASE = 32;
/** The words of names and paths: `volumes`, `Sandbox`, `_HOST`. */
const WORD = /[A-Z]?[a-z]{3,}|(?<![^_/-])(?:[A-Z]{2,}|\d+)(?![^_/-])/g;
/** A digest, the id of a container, or a static pod's cgroup. */
const ID = /^(?:[\da-f]{64}|pod[\da-f]{32})$/;
/** What stands before a hash or an id, such as a static pod's UID, a commit or a trace id. */
const BEFORE_ID =
  /(?:(?:id|hash|sha\d*|md5|sum|digest|commit|revision|version|pods?|containers?|journal|mirror|serial|number)\W{1,24}|kubernetes\.io\/[\w-]+\/|[(_@-])$/i;

export function findRandomStrings(text: string): Found[] {
  return matchesOf(RUN, text).flatMap(({ 0: run, index }) => {
    if (isEncodedText(run) || isMixedCaseNoise(run)) return [token(index, run)];
    if (run.length < SHORTEST_RANDOM) return [];
    const segments = matchesOf(SEGMENT, run).filter(([segment]) => isMixedCaseNoise(segment));
    const words = matchesOf(ALPHANUMERIC, run).filter(
      ({ 0: word, index: offset }) =>
        isLongNoise(word) && !BEFORE_ID.test(text.slice(Math.max(0, index + offset - 40), index + offset)),
    );
    return [...segments, ...words].map((match) => token(index + match.index, match[0]));
  });
}

/** Whether a text is base64 for printable ASCII. */
export function isBase64Text(text: string): boolean {
  return /^[a-z\d+/]+={0,2}$/i.test(text) && /^[ -~]{3,}\n?$/.test(Buffer.from(text, 'base64').toString('latin1'));
}

function token(start: number, value: string): Found {
  return { category: 'token', start, end: start + value.length };
}

/** Short words can be valid base64 by chance, so a short text counts only with its padding. */
function isEncodedText(run: string): boolean {
  return run.length % 4 === 0 && (run.length >= 16 || run.endsWith('=')) && isBase64Text(run);
}

function isMixedCaseNoise(run: string): boolean {
  if (run.length < SHORTEST_RANDOM) return false;
  const share = (pattern: RegExp): number => sumBy(run.match(pattern) ?? [], (part) => part.length) / run.length;
  // Names and paths seldom have `a1B` or `aBCd` in them, so a run that does may have more that looks like words.
  const mostWords = (run.match(/[a-z]\d+[A-Z]|[A-Z]\d+[a-z]|[a-z][A-Z]{2}[a-z]/g)?.length ?? 0) >= 2 ? 0.7 : 0.45;
  return share(/[A-Z]+/g) >= 0.15 && share(/[a-z]+/g) >= 0.15 && share(WORD) < mostWords;
}

function isLongNoise(word: string): boolean {
  return word.length >= SHORTEST_IN_ONE_CASE && /\d[a-z]+\d/i.test(word) && !ID.test(word);
}
