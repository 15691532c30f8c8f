import { isIPv4, isIPv6 } from 'node:net';
import { matchesOf, type Found } from './found';

/** Not a part of a version or of a longer row of numbers. A fifth number is taken for a port. */
const DOTTED =
  /(?<![\da-z]|\d\.|(?:Chrome|Edg)\/|version[\s":=]{1,20})(?!\d(?:\.\d{1,3}){3}-[a-z])\d{1,3}(?:\.\d{1,3}){3}(?!\d|\.\d+\.\d)/gi;
/** As in `ip-10-0-12-34.ec2.internal` and `10-244-1-7.default.pod`. */
const DASHED = /(?<![\da-z]|\b\d{1,4}-)\d{1,3}(?:-\d{1,3}){3}(?![\da-z])/gi;
const DASHED_PREFIX = /\b(?:ip|ec2)-$/;
const PRIVATE_RANGE = /^(?:10|100|172|192)-/;
const COLONS = /(?<![\da-z]|\d\.)(?!:[^:])[\da-f]{0,4}(?::[\da-f]{0,5}){2,8}(?:(?:\.\d{1,3}){3})?(?![\da-z])/gi;
/** A fingerprint, or a C++ or Rust path such as `add::face`. */
const NOT_IPV6 = /^(?:\w\w:){7}\w\w$|^[a-f]*::[a-f]*$/i;
/** The same everywhere: loopback, unspecified and metadata addresses, and netmasks. */
const WELL_KNOWN = /^(?:127\.|0\.0\.0\.0$|255\.|169\.254\.169\.254$|::1$)/;

export function findAddresses(text: string): Found[] {
  const found: Found[] = [];
  const add = (start: number, value: string): void => {
    if (!WELL_KNOWN.test(value)) found.push({ category: 'ip', start, end: start + value.length, value });
  };
  for (const { 0: dotted, index } of matchesOf(DOTTED, text)) if (isIPv4(dotted)) add(index, dotted);
  for (const { 0: dashed, index } of matchesOf(DASHED, text)) {
    const dotted = dashed.replaceAll('-', '.');
    const isInName = DASHED_PREFIX.test(text.slice(Math.max(0, index - 5), index)) || PRIVATE_RANGE.test(dashed);
    if (isIPv4(dotted) && (isInName || /^\.[a-z][\w-]*\./.test(text.slice(index + dashed.length, index + 85))))
      add(index, dotted);
  }
  for (const { 0: candidate, index } of matchesOf(COLONS, text)) {
    if (!candidate.includes('::') && candidate.length < 15) continue;
    // The candidate may end in a port, or in the colon before an error.
    const address = [candidate, candidate.replace(/:$/, ''), candidate.replace(/:\d+:?$/, '')].find((each) =>
      isIPv6(each),
    );
    if (address && !NOT_IPV6.test(address)) add(index, address);
  }
  return found;
}
