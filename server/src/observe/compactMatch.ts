import type { ErrorFacts } from '../catalogue/errorFacts';
import { MASKED_CHARS, maskValues } from '../catalogue/shape';
import type { Subject } from '../catalogue/subject';
import { sharedCopy } from '../util/sharedCopy';
import { TextMemo } from '../util/textMemo';
import type { MessageMatch } from './observations';

const GIST_CHARS = 120;

/** All that a match is made from. `text` is the record's gist, uncut and unmasked. */
export interface MatchParts extends Omit<MessageMatch, 'shape' | 'gist'> {
  text: string;
  keepsGist: boolean;
}

/** What stays the same when a program logs one message about many objects. */
interface Traits extends Omit<MatchParts, 'text' | 'subject' | 'error'>, Pick<ErrorFacts, 'cause' | 'target'> {
  subjectType: Subject['type'] | undefined;
}

/** By site, the traits of its last match. */
const lastTraits = new TextMemo<{ traits?: Traits }>(1024);

/**
 * A match in little memory, as a log may have a million that all differ. It stores only its own text, and shares the
 * rest with the matches like it.
 */
export class CompactMatch implements MessageMatch {
  readonly #traits: Traits;
  readonly #text: string;
  readonly #summary: string | undefined;
  /** An error's reason is the end of its summary. */
  readonly #reasonStart: number;
  readonly #subjectName: string;
  /** Worked out when it is first read, which for most matches is never. */
  #shape: string | undefined;

  constructor(parts: MatchParts, site: string) {
    const { text, error, subject } = parts;
    this.#traits = sharedTraits(parts, site);
    this.#text = sharedCopy(text.slice(0, MASKED_CHARS));
    this.#summary = error && (error.summary === text ? this.#text : sharedCopy(error.summary));
    this.#reasonStart = error ? error.summary.length - error.reason.length : 0;
    this.#subjectName = sharedCopy(subject?.name ?? '');
  }

  get kind(): MessageMatch['kind'] {
    return this.#traits.kind;
  }

  get entry(): MessageMatch['entry'] {
    return this.#traits.entry;
  }

  get values(): MessageMatch['values'] {
    return this.#traits.values;
  }

  get failure(): MessageMatch['failure'] {
    return this.#traits.failure;
  }

  get isState(): boolean {
    return this.#traits.isState;
  }

  get lineShape(): string {
    return this.#traits.lineShape;
  }

  get shape(): string {
    return (this.#shape ??= sharedCopy(maskValues(this.#text)));
  }

  get gist(): string {
    if (!this.#traits.keepsGist) return '';
    return this.#text.length > GIST_CHARS ? `${this.#text.slice(0, GIST_CHARS)}…` : this.#text;
  }

  get subject(): Subject | undefined {
    const type = this.#traits.subjectType;
    return type && { type, name: this.#subjectName };
  }

  get error(): ErrorFacts | undefined {
    const summary = this.#summary;
    if (summary === undefined) return undefined;
    const { cause, target } = this.#traits;
    return { reason: summary.slice(this.#reasonStart), summary, cause, target };
  }
}

/** The traits of `parts`, or those of the site's last match if they are equal. */
function sharedTraits(parts: MatchParts, site: string): Traits {
  const { kind, entry, values, failure, isState, keepsGist, lineShape, subject, error } = parts;
  const traits: Traits = {
    kind,
    entry,
    values,
    failure,
    isState,
    keepsGist,
    lineShape: sharedCopy(lineShape),
    subjectType: subject?.type,
    cause: error?.cause,
    target: error?.target && sharedCopy(error.target),
  };
  const last = lastTraits.recall(site, () => ({}));
  return last.traits && areAlike(last.traits, traits) ? last.traits : (last.traits = traits);
}

function areAlike(a: Traits, b: Traits): boolean {
  for (const key in a) if (a[key as keyof Traits] !== b[key as keyof Traits]) return false;
  return true;
}
