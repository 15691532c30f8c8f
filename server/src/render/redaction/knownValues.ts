import { maskValues } from '../../catalogue/shape';
import { detach } from '../../util/strings';
import { matchesOf, type Category, type Found } from './found';
import { PrefixSet, SHORTEST } from './prefixSet';
import { isCommonName } from './words';

interface Known {
  category: Category;
  value: string;
}

/** Of a longer value, this much of each end is kept. */
const LONGEST = 256;
/** A piece of a secret is recognised anywhere from this length. */
const PIECE = 8;
const MAX_PIECES = 500_000;
/** A piece that could be part of a word, a number or an object's name. */
const ORDINARY_PIECE = /^(?:[A-Za-z][a-z]*|\d+)$|[\s./_-]/;
const WORD_OR_MARK = /[a-z\d]+|[^a-z\d\s]/gi;
const BETWEEN_CUTS = /[^…]+/g;

/** Values that were found in context, to be found again where they have lost it or were cut. */
export class KnownValues {
  readonly #bySpelling = new Map<string, Known>();
  readonly #forwards = new PrefixSet();
  readonly #backwards = new PrefixSet();
  readonly #byPiece = new Map<string, Known>();

  /** `spelling` is the value as the text has it, which may be escaped. */
  add(category: Category, value: string, spelling: string): void {
    if (this.#bySpelling.has(spelling)) return;
    const known = { category, value: detach(value) };
    const parts = category === 'token' ? partsOf(value) : [];
    for (const form of new Set([spelling, value, ...parts])) {
      this.#addSpelling(form.slice(0, LONGEST), known);
      this.#addSpelling(form.slice(-LONGEST), known);
    }
  }

  find(text: string): Found[] {
    return [...this.#findWhole(text), ...this.#findCut(text), ...this.#findPieces(text)];
  }

  #addSpelling(text: string, known: Known): void {
    if (text.length < SHORTEST || this.#bySpelling.has(text) || isCommonName(text)) return;
    const spelling = detach(text);
    this.#bySpelling.set(spelling, known);
    this.#forwards.add(spelling);
    this.#backwards.add(reversed(spelling));
    if (known.category !== 'token') return;
    for (let at = 0; at + PIECE <= spelling.length && this.#byPiece.size < MAX_PIECES; at++) {
      const piece = spelling.slice(at, at + PIECE);
      if (!ORDINARY_PIECE.test(piece) && !this.#byPiece.has(piece)) this.#byPiece.set(piece, known);
    }
  }

  #findWhole(text: string): Found[] {
    const found: Found[] = [];
    for (const { index: start } of matchesOf(WORD_OR_MARK, text)) {
      if (start < (found.at(-1)?.end ?? 0)) continue;
      let spelling = this.#forwards.longestAt(text, start);
      while (spelling && !standsAlone(text, start, spelling))
        spelling = this.#forwards.longestAt(spelling.slice(0, -1), 0);
      const known = spelling && this.#bySpelling.get(spelling);
      if (spelling && known) found.push({ ...known, start, end: start + spelling.length });
    }
    return found;
  }

  /** The start of a value before an ellipsis, and the end of one after an ellipsis. */
  #findCut(text: string): Found[] {
    if (!text.includes('…')) return [];
    const found: Found[] = [];
    for (const { 0: part, index: start } of matchesOf(BETWEEN_CUTS, text)) {
      const end = start + part.length;
      const head = end < text.length && cutMember(this.#forwards, part.slice(-LONGEST));
      const headOf = head && this.#bySpelling.get(head.member);
      if (headOf) found.push({ ...headOf, start: end - head.length, end });
      const tail = start > 0 && cutMember(this.#backwards, reversed(part.slice(0, LONGEST)));
      const tailOf = tail && this.#bySpelling.get(reversed(tail.member));
      if (tailOf) found.push({ ...tailOf, start, end: start + tail.length });
    }
    return found;
  }

  /** Pieces that no ellipsis marks, as where only the end of a long error is read. */
  #findPieces(text: string): Found[] {
    const found: Found[] = [];
    for (let at = 0; this.#byPiece.size > 0 && at + PIECE <= text.length; at++) {
      const known = this.#byPiece.get(text.slice(at, at + PIECE));
      if (!known) continue;
      const offset = known.value.indexOf(text.slice(at, at + PIECE)) - at;
      const reached = found.at(-1)?.end ?? 0;
      let [start, end] = [at, at + PIECE];
      while (start > reached && text[start - 1] === known.value[offset + start - 1]) start--;
      while (end < text.length && text[end] === known.value[offset + end]) end++;
      found.push({ ...known, start, end });
      at = end - 1;
    }
    return found;
  }
}

/** What is left of a secret when an error is split into its chain, an id is shortened, or a shape is masked. */
function partsOf(secret: string): string[] {
  return [
    ...secret.split(/: |\s*\n\s*/, 100),
    ...(/^[\da-f]{64}$/.test(secret) ? [secret.slice(0, 12)] : []),
    ...maskValues(secret).split('…'),
  ].filter((part) => /\w/.test(part));
}

/** A value that could be a name does not count inside a longer name: the user `ann` is not in the pod `ann-db-0`. */
function standsAlone(text: string, start: number, spelling: string): boolean {
  const joins = /^[a-z-]+$/.test(spelling) ? /[\w-]/ : /[a-z\d]/i;
  const isJoined = (inside: number, outside: number): boolean =>
    joins.test(text[inside]) && joins.test(text.charAt(outside));
  const end = start + spelling.length;
  return spelling.length === LONGEST || (!isJoined(start, start - 1) && !isJoined(end - 1, end));
}

/** The member whose start `text` ends in, from the beginning of a word, and the length of that start. */
function cutMember(members: PrefixSet, text: string): { member: string; length: number } | undefined {
  for (const { index } of matchesOf(WORD_OR_MARK, text)) {
    const member = members.completionOf(text.slice(index));
    if (member) return { member, length: text.length - index };
  }
  return undefined;
}

function reversed(text: string): string {
  return text.split('').reverse().join('');
}
