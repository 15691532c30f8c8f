import { SEVERITY_RANK } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { recurrenceKey, recurringIncidents, type Recurring } from '../../diagnose/recurring';
import { phraseOf } from '../../diagnose/problemPhrases';
import { listOf, plural } from '../../util/wording';

/** At equal severity, a group counts as worse or better once its weight differs by more than this factor. */
const WORSE_FACTOR = 3;

/** One group of recurring incidents, as each of the two runs has it. */
export interface IncidentChange {
  change: 'new' | 'worse' | 'common' | 'better' | 'gone';
  good?: Recurring;
  bad?: Recurring;
}

const ORDER: IncidentChange['change'][][] = [['new', 'worse'], ['common'], ['better', 'gone']];

/** How each group of recurring incidents differs between two runs. Groups that are new or worse come first. */
export function incidentChanges(good: Investigation, bad: Investigation): IncidentChange[] {
  const [before, after] = [good, bad].map(
    ({ incidents }) => new Map(recurringIncidents(incidents).map((group) => [recurrenceKey(group.worst), group])),
  );
  const rank = ({ change }: IncidentChange): number => ORDER.findIndex((changes) => changes.includes(change));
  const severity = (row: IncidentChange): number => SEVERITY_RANK[representativeGroup(row).worst.severity];
  const size = (row: IncidentChange): number => Math.abs((row.bad?.weight ?? 0) - (row.good?.weight ?? 0));
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((key) => ({ change: changeOf(before.get(key), after.get(key)), good: before.get(key), bad: after.get(key) }))
    .sort((a, b) => rank(a) - rank(b) || severity(a) - severity(b) || size(b) - size(a));
}

function changeOf(good: Recurring | undefined, bad: Recurring | undefined): IncidentChange['change'] {
  if (!good || !bad) return good ? 'gone' : 'new';
  const severityRise = SEVERITY_RANK[good.worst.severity] - SEVERITY_RANK[bad.worst.severity];
  if (severityRise > 0 || (severityRise === 0 && bad.weight > WORSE_FACTOR * good.weight)) return 'worse';
  return severityRise < 0 || good.weight > WORSE_FACTOR * bad.weight ? 'better' : 'common';
}

/** The group in the bad run, or the group in the good run if the bad run has none. */
export function representativeGroup({ good, bad }: IncidentChange): Recurring {
  return (bad ?? good) as Recurring;
}

/**
 * A short phrase for a group and its size. For etcd stalls it adds the number of requests, since the number of stalls
 * alone understates the harm.
 */
export function sizedPhrase(group: Recurring): string {
  return (
    phraseOf(group) +
    (group.worst.requests.length > 0 && group.worst.kind === 'etcd-slow' ? ` of ${plural(group.count, 'request')}` : '')
  );
}

export function changePhrase(row: IncidentChange): string {
  const { change, good, bad } = row;
  return (
    sizedPhrase(representativeGroup(row)) +
    (good && bad && change !== 'common' ? ` (against ${sizedPhrase(good)})` : '')
  );
}

/** The comparison in a sentence or two: what is new or worse, and what both runs have. */
export function comparisonVerdict(rows: IncidentChange[]): string {
  const [worse, common] = ORDER.map((changes) =>
    rows.filter(({ change }) => changes.includes(change)).map(changePhrase),
  );
  const first =
    worse.length > 0 ? `New or worse in the bad run: ${listOf(worse)}.` : 'No incident is new or worse in the bad run.';
  return common.length > 0 ? `${first} Common to both: ${listOf(common)}.` : first;
}
