import { RegExpParser, type AST } from '@eslint-community/regexpp';

/** A longer literal would hardly rule out more records, and would make the search's table larger. */
const MAX_LITERAL_CHARS = 24;

const parser = new RegExpParser();

/** Pieces of ASCII text, of which every match of the pattern contains at least one. Throws if it has no such text. */
export function requiredLiterals({ source }: RegExp): string[] {
  const literals = literalsOfAny(parser.parsePattern(source).alternatives);
  if (literals.length === 0) throw new Error(`Each alternative of /${source}/ needs some literal text.`);
  return literals;
}

/** Empty if one of the alternatives has no literal text. */
function literalsOfAny(alternatives: AST.Alternative[]): string[] {
  const each = alternatives.map(({ elements }) => literalsOfSequence(elements));
  return each.some((literals) => literals.length === 0) ? [] : each.flat();
}

/** Every part of a sequence must match, so any one part will do. The longest is likely to be the rarest. */
function literalsOfSequence(elements: AST.Element[]): string[] {
  const choices: string[][] = [];
  let run = '';
  for (const element of elements) {
    if (element.type === 'Character' && element.value < 128) {
      run += String.fromCharCode(element.value);
      continue;
    }
    choices.push([run]);
    run = '';
    if (element.type === 'Group' || element.type === 'CapturingGroup')
      choices.push(literalsOfAny(element.alternatives));
  }
  choices.push([run]);
  const best = choices.reduce((best, literals) => (shortest(literals) > shortest(best) ? literals : best), []);
  return best.map((literal) => literal.slice(0, MAX_LITERAL_CHARS));
}

function shortest(literals: string[]): number {
  return literals.length === 0 ? 0 : Math.min(...literals.map((literal) => literal.length));
}
