// Finds the values of a Kubernetes Secret, which are secret whatever their keys are.
import { closingBracket, jsonFields } from '../../log/fields';
import { matchesOf, type Found } from './found';

const IS_SECRET = /\bkind"?: ?"?Secret(?:List)?\b|\bstringData\b/;
const JSON_BODY = /"(?:data|stringData)": ?(?=\{)/g;
/** The group is the key's indentation, and the match ends with the lines that are indented further. */
const YAML_BODY = /^([ \t]*)(?:data|stringData):[ \t]*(?:\n\1[ \t]+\S.*)+/gm;
const YAML_VALUE = /\n[ \t]+(?:[\w.-]{1,253}: +(?![|>])|(?![\w.-]{1,253}:(?:\s|$)))["']?([^\s"'](?:.*[^\s"'])?)/dg;

export function findSecretBodies(text: string): Found[] {
  if (!IS_SECRET.test(text)) return [];
  const token = (start: number, end: number): Found => ({ category: 'token', start, end });
  const found: Found[] = [];
  let readUpTo = 0;
  for (const { 0: key, index } of matchesOf(JSON_BODY, text)) {
    if (index < readUpTo) continue;
    readUpTo = closingBracket(text, index + key.length);
    for (const { valueStart, valueEnd } of jsonFields(text, index + key.length))
      found.push(token(valueStart, valueEnd));
  }
  for (const { 0: body, index } of matchesOf(YAML_BODY, text)) {
    for (const { indices } of matchesOf(YAML_VALUE, body)) {
      const [start, end] = indices?.[1] ?? [0, 0];
      found.push(token(index + start, index + end));
    }
  }
  return found.filter(({ start, end }) => start < end);
}
