import { clientName } from '../../observe/caller';
import type { ValueKind } from '../../protocol/server/relations';
import { objectNamedBy, needlesForObject } from './objects';

/** A value that relates records to each other, such as an audit id, with its offsets in a record's text. */
export interface ValueOccurrence {
  kind: ValueKind;
  value: string;
  start: number;
  end: number;
}

interface Reader {
  /** The first capture group is the value as written, and must be at the end of the match. */
  pattern: RegExp;
  normalise?: (written: string) => string | undefined;
}

// Each pattern covers trace fields (`key:value`), klog pairs (`key="value"`) and JSON, whose quotes may be escaped.
const READERS: Record<ValueKind, Reader> = {
  audit: { pattern: /\baudit-?id\\*"?[:=] ?\\*"?([\w-]{4,64})/gi },
  object: {
    pattern:
      /(?:(?=\/(?:apis?|registry)\/)(?<![\w./-])|https?:\/\/[^\s/"]{1,260}(?=\/apis?\/)|\bkey\\*"?[:=] ?\\*"?)(\/[^\s,"'\\)\]]{0,2000}[^\s,"'\\)\]:.;])/g,
    normalise: objectNamedBy,
  },
  webhook: {
    pattern: /(?:\bwebhook\\*"?(?:[:=] ?\\*"?| \\*")|\bfailing (?:open|closed) )([\w-]{1,63}(?:\.[\w-]{1,63}){1,20})/g,
  },
  client: {
    pattern: /\buser-?agent\\*"?[:=] ?\\*"?([\w.-][^\s,"\\]{0,200})/gi,
    normalise: (agent) => clientName(agent, ''),
  },
  address: {
    pattern:
      /\b(?:client|srcIP|sourceIPs)\\*"?[:=] ?(?:\[?\\*")?\[?(\d{1,3}(?:\.\d{1,3}){3}|[\da-f]{0,4}(?::[\da-f]{0,4}){2,7})/g,
  },
};
const KINDS = Object.keys(READERS) as ValueKind[];

export function valuesIn(text: string, kinds: readonly ValueKind[] = KINDS): ValueOccurrence[] {
  const values: ValueOccurrence[] = [];
  for (const kind of kinds) {
    const { pattern, normalise } = READERS[kind];
    for (const match of text.matchAll(pattern)) {
      const value = normalise ? normalise(match[1]) : match[1];
      const end = match.index + match[0].length;
      if (value) values.push({ kind, value, start: end - match[1].length, end });
    }
  }
  return values;
}

export function occurrencesOf(kind: ValueKind, value: string, text: string): ValueOccurrence[] {
  return valuesIn(text, [kind]).filter((found) => found.value === value);
}

/** Strings to search for: a record can mention the value only if its raw text contains at least one of them. */
export function needlesFor(kind: ValueKind, value: string): string[] {
  return kind === 'object' ? needlesForObject(value) : [value];
}
