import { findAddresses } from './addresses';
import type { Finder, Found } from './found';
import { findNamedValues } from './namedValues';
import { findByPattern } from './patterns';
import { findRandomStrings } from './randomStrings';
import { findSecretBodies } from './secretBodies';
import { unescape } from './unescape';

/** The rules. Where two find the same text, the earlier one gives its category. */
export const FINDERS: Finder[] = [findAddresses, findByPattern, findNamedValues, findSecretBodies, findRandomStrings];

/** No value, a reference to one, or one that is masked already. */
const NO_VALUE =
  /^(?:nil|null|none|true|false|true\|false|unknown|\W{1,3}|[\s*•.#-]+|x{3,}|<[\w -]+>|\W*(?:redacted|masked|hidden|filtered|omitted)\W*|\$[{(][\w.]+[})]?|%[svq])$/i;
/** These users are the same in every cluster. */
const BUILT_IN_USER = /^system:(?:anonymous|apiserver|unsecured|kube-[\w-]+)$/;

export function revealsNothing(value: string): boolean {
  return NO_VALUE.test(value) || BUILT_IN_USER.test(value);
}

/** What the finders find in a text as it is, and with its escapes taken off. The values may overlap. */
export function findValues(text: string, finders: readonly Finder[]): Required<Found>[] {
  const findIn = (form: string): Required<Found>[] =>
    finders
      .flatMap((find) => find(form))
      .map((found) => ({ ...found, value: found.value ?? form.slice(found.start, found.end) }))
      .filter(({ value }) => !revealsNothing(value));
  const plain = unescape(text);
  if (!plain) return findIn(text);
  const { offsets } = plain;
  return [
    ...findIn(plain.text).map((found) => ({ ...found, start: offsets[found.start], end: offsets[found.end] })),
    ...findIn(text),
  ];
}
