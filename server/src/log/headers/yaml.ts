// A JSON record that an export has written as YAML, with a line for each member.
import { load, YAMLException } from 'js-yaml';
import { isJsonRecord } from '../anchor';
import { bareField, jsonFields, type Field } from '../fields';
import type { Head } from '../head';
import { headOfMembers } from './json';

const KEY = /^(['"]?)([^\s'"-][^\n]{0,200}?)\1:(?: [|>][-+\d]{0,2}\n +| ['"]?|$)/gm;

export function readYaml(text: string): Head | undefined {
  const json = asJson(text);
  if (!isJsonRecord(json, 0)) return undefined;
  const members = new Map(jsonFields(json).map((member) => [member.key, member]));
  const keys = [...text.matchAll(KEY)];
  return headOfMembers(
    keys.flatMap(({ index, 0: whole, 1: quote, 2: key }, n): Field[] => {
      const member = members.get(key);
      if (!member) return [];
      const start = index + whole.length;
      const end = (keys.at(n + 1)?.index ?? text.length + 1) - (/['"]$/.test(whole) ? 2 : 1);
      const place = bareField(text, key, index + quote.length, start, Math.max(start, end));
      return [{ ...place, value: member.value, quoted: member.quoted }];
    }),
  );
}

/** Empty if the text is not valid YAML. No export has aliases, which could blow it up. */
function asJson(text: string): string {
  try {
    return JSON.stringify(load(text, { maxAliases: 0 }));
  } catch (error) {
    if (error instanceof YAMLException) return '';
    throw error;
  }
}
