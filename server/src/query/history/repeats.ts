import { matchText } from '../../catalogue/matcher';
import { withoutNumbers } from '../../catalogue/shape';
import { pathOf } from '../../catalogue/subject';
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { detach } from '../../util/strings';
import { mentionsIn } from './mentions';

/** Twice the longest back-off of a crashing container. A message that returns after longer is a new event. */
const LONGEST_PAUSE_MS = 600_000;

/** A record, and the later ones that say the same again. */
export interface Repeats {
  first: Ref;
  last: Ref;
  count: number;
}

/**
 * Folds each record into the earlier one that it repeats, even if others lie between: a pod that crashes writes the same
 * dozen messages in a cycle. `refs` are in time order, and so is the result.
 */
export function foldRepeats(investigation: Investigation, refs: readonly Ref[]): Repeats[] {
  const folded: Repeats[] = [];
  const latest = new Map<string, Repeats>();
  for (const ref of refs) {
    const record = investigation.record(ref);
    const names = mentionsIn(record.text).map(pathOf);
    const key = `${ref.source} ${names.join()} ${withoutNumbers(matchText(record))}`;
    const earlier = latest.get(key);
    if (earlier && !(investigation.time(ref) - investigation.time(earlier.last) > LONGEST_PAUSE_MS)) {
      earlier.last = ref;
      earlier.count++;
    } else latest.set(detach(key), folded[folded.push({ first: ref, last: ref, count: 1 }) - 1]);
  }
  return folded;
}
