import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { memoized } from '../../util/collections';
import { listOf, plural } from '../../util/wording';
import { FINDERS, findValues, revealsNothing } from './findValues';
import type { Category, Finder, Found } from './found';
import { KnownValues } from './knownValues';
import { quotedRecords } from './quotedRecords';
import { loadVendorKeyFinder } from './vendorKeys';

const NOUNS: Record<Category, [one: string, several: string]> = {
  ip: ['IP address', 'IP addresses'],
  user: ['user name', 'user names'],
  token: ['secret or token-like string', 'secrets or token-like strings'],
  account: ['cloud account id', 'cloud account ids'],
};
const NOT_REPLACED =
  "the logs' paths, loopback addresses, host and node names, namespaces, object, client and webhook names, UIDs, audit and container ids, digests, and secrets that have neither a telling key nor a known shape";

/** Fields that hold our own identifiers, which programs compare. */
const IDENTIFIER_FIELD = /^(?:id|causedBy|kind|type|severity|confidence|cause|code|level|change|failurePolicy)$/;
const IDENTIFIER = /^[A-Za-z][a-z-]*\d*$/;

/**
 * Replaces secrets, IP addresses, user names and cloud account ids with placeholders. The same value always gets the
 * same placeholder.
 *
 * Titles and summaries quote a record in pieces, where a secret may have lost its key or one of its ends. So the values
 * are first learned from whole records.
 */
export class Redactor {
  readonly #placeholders: Record<Category, Map<string, string>> = {
    ip: new Map(),
    user: new Map(),
    token: new Map(),
    account: new Map(),
  };
  readonly #known = new KnownValues();
  readonly #paths = new Set<string>();
  readonly #rules: Finder[];
  /** The paths that would lose a part if they were redacted like other text. */
  #pathsAtRisk?: string[];

  /** Knows the investigations' user names and the values in the records behind their incidents and verdicts. */
  static async of(investigations: readonly Investigation[]): Promise<Redactor> {
    const redactor = new Redactor([...FINDERS, await loadVendorKeyFinder()]);
    for (const investigation of investigations) {
      for (const user of new Set(investigation.requests.map(({ caller }) => caller.user)))
        if (!revealsNothing(user)) redactor.#known.add('user', user, user);
      redactor.learn(investigation, quotedRecords(investigation));
    }
    return redactor;
  }

  private constructor(rules: Finder[]) {
    this.#rules = rules;
  }

  /** Learns the values in the whole text of further records that an answer is made from. */
  learn(investigation: Investigation, refs: Iterable<Ref>): void {
    for (const { source } of investigation.logs) this.#paths.add(source.name);
    this.#pathsAtRisk = undefined;
    for (const ref of refs) {
      const { text } = investigation.record(ref);
      for (const { category, value, start, end } of findValues(text, this.#rules))
        this.#known.add(category, value, text.slice(start, end));
    }
  }

  /** Takes any text, whole or already cut. The path of a log stays as it is, so that it can still be opened. */
  redact(text: string): string {
    const inPath = this.#pathMask(text);
    const values = this.#valuesIn(text)
      .filter(({ start, end }) => !inPath || inPath.subarray(start, end).includes(0))
      .sort((a, b) => a.start - b.start || b.end - a.end);
    let redacted = '';
    let from = 0;
    for (const { category, value, start, end } of values) {
      // Values that overlap share the placeholder of the first.
      if (start >= from) redacted += text.slice(from, start) + this.#placeholder(category, value);
      from = Math.max(from, end);
    }
    return redacted + text.slice(from);
  }

  /** A copy of plain JSON data with every string redacted, but for keys, our own identifiers and the logs' paths. */
  redactData<T>(data: T): T {
    const redacted = memoized((text: string) => this.redact(text));
    const copy = (value: unknown, key: string): unknown => {
      if (typeof value === 'string')
        return IDENTIFIER_FIELD.test(key) && IDENTIFIER.test(value) ? value : redacted(value);
      if (Array.isArray(value)) return value.map((item) => copy(item, key));
      if (typeof value !== 'object' || value === null) return value;
      return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, copy(member, name)]));
    };
    return copy(data, '') as T;
  }

  /** A note for the reader: how many values were replaced so far, and what is never replaced. */
  get summary(): string {
    const counts = Object.entries(this.#placeholders).map(([category, found]) =>
      plural(found.size, ...NOUNS[category as Category]),
    );
    return `Replaced with placeholders: ${listOf(counts, counts.length)}. Not replaced: ${NOT_REPLACED}. Read it through before you share it.`;
  }

  #valuesIn(text: string): Required<Found>[] {
    return findValues(text, [(form) => this.#known.find(form), ...this.#rules]);
  }

  /** 1 for each character that is part of a path at risk. Undefined if the text has none. */
  #pathMask(text: string): Uint8Array | undefined {
    this.#pathsAtRisk ??= [...this.#paths].filter((path) => this.#valuesIn(path).length > 0);
    let mask: Uint8Array | undefined;
    for (const path of this.#pathsAtRisk) {
      for (let at = text.indexOf(path); at >= 0; at = text.indexOf(path, at + path.length))
        (mask ??= new Uint8Array(text.length)).fill(1, at, at + path.length);
    }
    return mask;
  }

  #placeholder(category: Category, value: string): string {
    const found = this.#placeholders[category];
    if (!found.has(value)) found.set(value, `<${category}-${found.size + 1}>`);
    return found.get(value) ?? '';
  }
}
