// Finds which incidents are likely consequences of which, by each kind's `causedBy`.
import type { PossibleCause } from '../catalogue/kind';
import { KINDS, type IncidentKind } from '../catalogue/kinds';
import { groupBy, maxBy } from '../util/collections';
import { byStart, IntervalIndex, overlap } from '../util/intervals';
import { firstIndex } from '../util/search';
import { membersOf, type Draft } from './draft';
import { inFileOrder, sameRef, type Ref } from './incident';

/** An effect that quotes its cause does so in its first records, so only this many are compared. */
const QUOTING_RECORDS = 50;

/** From an incident to its likely cause. */
export type Causes = ReadonlyMap<Draft, Draft>;

export function relate(drafts: readonly Draft[]): Causes {
  const causes = knownCauses(drafts);
  const finder = new CauseFinder(drafts);
  for (const effect of drafts) {
    if (causes.has(effect)) continue;
    // Two processes that crash and restart in turn could otherwise each be blamed on the other.
    const cause = finder.likeliest(effect, (candidate) => rootOf(candidate, causes) !== effect);
    if (cause) causes.set(effect, cause);
  }
  return causes;
}

export function rootOf(draft: Draft, causes: Causes): Draft {
  const cause = causes.get(draft);
  return cause ? rootOf(cause, causes) : draft;
}

/** The causes that rules have named through `follows`. */
function knownCauses(drafts: readonly Draft[]): Map<Draft, Draft> {
  const followers = groupBy(
    drafts.filter((draft) => draft.follows),
    (draft) => draft.follows,
  );
  const causes = new Map<Draft, Draft>();
  if (followers.size === 0) return causes;
  for (const cause of drafts)
    for (const event of cause.events) followers.get(event)?.forEach((effect) => causes.set(effect, cause));
  return causes;
}

class CauseFinder {
  readonly #byKind: Map<IncidentKind, Draft[]>;
  readonly #indexes = new Map<PossibleCause, IntervalIndex<Draft>>();
  readonly #members = new Map<Draft, Ref[]>();

  constructor(drafts: readonly Draft[]) {
    this.#byKind = groupBy(drafts, (draft) => draft.kind);
  }

  /** A cause that the effect quotes settles the matter. Otherwise it is the one that the effect overlaps most. */
  likeliest(effect: Draft, isAllowed: (cause: Draft) => boolean): Draft | undefined {
    const { causedBy } = KINDS[effect.kind];
    if (!causedBy) return undefined;
    const candidates: { cause: Draft; preferred: boolean }[] = [];
    for (const possible of causedBy.causes) {
      const { lagMs = causedBy.lagMs, leadMs = 0, preferred = false } = possible;
      for (const cause of this.#indexOf(possible).touching(effect.start - lagMs, effect.end + leadMs)) {
        const isQuoted = (): boolean => this.#quotes(effect, cause);
        const fits = [possible.when, causedBy.when].every((test) => test?.(cause, effect, isQuoted) ?? true);
        if (fits && isAllowed(cause)) candidates.push({ cause, preferred });
      }
    }
    if (candidates.length < 2) return candidates.at(0)?.cause;
    candidates.sort((a, b) => byStart(a.cause, b.cause));
    const preferred = candidates.filter((candidate) => candidate.preferred);
    const chosen =
      candidates.find(({ cause }) => this.#quotes(effect, cause)) ??
      maxBy(preferred.length > 0 ? preferred : candidates, ({ cause }) => overlap(cause, effect));
    return chosen.cause;
  }

  #indexOf(possible: PossibleCause<IncidentKind>): IntervalIndex<Draft> {
    let index = this.#indexes.get(possible);
    if (!index) {
      const drafts = this.#byKind.get(possible.kind) ?? [];
      index = new IntervalIndex(drafts.filter(({ severity }) => possible.evenAtInfo || severity !== 'info'));
      this.#indexes.set(possible, index);
    }
    return index;
  }

  /** Whether a record of the effect is also a record of the cause. */
  #quotes(effect: Draft, cause: Draft): boolean {
    const members = this.#membersOf(cause);
    return this.#membersOf(effect)
      .slice(0, QUOTING_RECORDS)
      .some((ref) => {
        const found = members.at(firstIndex(members.length, (n) => inFileOrder(members[n], ref) >= 0));
        return found !== undefined && sameRef(found, ref);
      });
  }

  #membersOf(draft: Draft): Ref[] {
    let members = this.#members.get(draft);
    if (!members) this.#members.set(draft, (members = membersOf(draft)));
    return members;
  }
}
