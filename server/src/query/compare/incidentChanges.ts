import { SEVERITY_RANK } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { recurrenceKey, recurringIncidents, type Recurring } from '../../diagnose/recurring';
import { phraseOf } from '../../diagnose/problemPhrases';
import { listOf } from '../../util/wording';
import { changeOf, sizePhrase, type Change } from './size';

/** One group of recurring incidents, as each of the two runs has it. */
export interface IncidentChange {
  change: Change;
  good?: Recurring;
  bad?: Recurring;
}

const ORDER: Change[][] = [['new', 'worse'], ['common'], ['better', 'gone']];

/** A run's problems, by a key that is the same in any run. */
function problemsByKey({ incidents }: Investigation): Map<string, Recurring> {
  return new Map(recurringIncidents(incidents).map((group) => [recurrenceKey(group.worst), group]));
}

/** How each group of recurring incidents differs between two runs. Groups that are new or worse come first. */
export function incidentChanges(good: Investigation, bad: Investigation): IncidentChange[] {
  const [before, after] = [good, bad].map(problemsByKey);
  const rank = ({ change }: IncidentChange): number => ORDER.findIndex((changes) => changes.includes(change));
  const severity = (row: IncidentChange): number => SEVERITY_RANK[representativeGroup(row).worst.severity];
  const size = (row: IncidentChange): number => Math.abs((row.bad?.weight ?? 0) - (row.good?.weight ?? 0));
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((key) => ({ change: changeOf(before.get(key), after.get(key)), good: before.get(key), bad: after.get(key) }))
    .sort((a, b) => rank(a) - rank(b) || severity(a) - severity(b) || size(b) - size(a));
}

/** The group in the bad run, or the group in the good run if the bad run has none. */
export function representativeGroup({ good, bad }: IncidentChange): Recurring {
  return (bad ?? good) as Recurring;
}

/** The problem, and its size in each run. */
export function changePhrase(row: IncidentChange, badName: string = 'bad run', goodName: string = 'good run'): string {
  const { good, bad } = row;
  const phrase = phraseOf(representativeGroup(row));
  const sizes = `${badName}: ${sizePhrase(bad, good)}; ${goodName}: ${sizePhrase(good, bad)}`;
  return phrase.endsWith(')') ? `${phrase.slice(0, -1)}; ${sizes})` : `${phrase} (${sizes})`;
}

/** The comparison in a sentence or two: what is new or worse, and what both runs have. */
export function comparisonVerdict(rows: IncidentChange[]): string {
  const [worse, common] = ORDER.map((changes) =>
    rows.filter(({ change }) => changes.includes(change)).map((row) => changePhrase(row)),
  );
  const first =
    worse.length > 0 ? `New or worse in the bad run: ${listOf(worse)}.` : 'No incident is new or worse in the bad run.';
  return common.length > 0 ? `${first} Common to both: ${listOf(common)}.` : first;
}
