import { parse, type RootNode } from 'regjsparser';
import { LiteralSearch } from '../util/literalSearch';

/** A longer literal would hardly rule out more records, and would make the search's table larger. */
const MAX_LITERAL_CHARS = 24;
const SYNTAX = { namedGroups: true, lookbehind: true } as const;

type Part = RootNode<typeof SYNTAX>;

/** A search that finds, in one pass over a text, the few items whose pattern may match it. */
export function searchByPattern<T>(items: readonly T[], patternOf: (item: T) => RegExp): LiteralSearch<T> {
  return new LiteralSearch(
    items.flatMap((item) => requiredLiterals(patternOf(item)).map((literal) => [literal, item] as const)),
  );
}

/** Pieces of ASCII text, of which every match of the pattern contains at least one. Throws if it has no such text. */
function requiredLiterals({ source }: RegExp): string[] {
  const literals = literalsOfSequence([parse(source, '', SYNTAX)]);
  if (literals.length === 0) throw new Error(`Each alternative of /${source}/ needs some literal text.`);
  return literals;
}

/** Empty if the part can match without any one literal. */
function literalsOf(part: Part): string[] {
  switch (part.type) {
    case 'alternative':
      return literalsOfSequence(part.body);
    case 'group':
      return part.behavior === 'normal' || part.behavior === 'ignore' ? literalsOfSequence(part.body) : [];
    case 'disjunction': {
      const each = part.body.map((alternative) => literalsOfSequence([alternative]));
      return each.some((literals) => literals.length === 0) ? [] : each.flat();
    }
    default:
      return [];
  }
}

/** Every part of a sequence must match, so any one part will do. The longest is likely to be the rarest. */
function literalsOfSequence(parts: Part[]): string[] {
  const choices: string[][] = [];
  let run = '';
  for (const part of parts) {
    if (part.type === 'value' && part.codePoint < 128) {
      run += String.fromCharCode(part.codePoint);
      continue;
    }
    choices.push([run], literalsOf(part));
    run = '';
  }
  choices.push([run]);
  const best = choices.reduce((best, literals) => (shortest(literals) > shortest(best) ? literals : best), []);
  return best.map((literal) => literal.slice(0, MAX_LITERAL_CHARS));
}

function shortest(literals: string[]): number {
  return literals.length === 0 ? 0 : Math.min(...literals.map((literal) => literal.length));
}
