import { SEVERITY_RANK, type Incident } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { recurrenceKey, recurringIncidents, type Recurring } from '../../diagnose/recurring';
import { phraseOf } from '../../diagnose/verdict';
import { byStart, spanOf } from '../../util/intervals';
import { listOf, plural } from '../../util/wording';
import { messageChanges, type MessageChange } from './messages';

/** A trouble is worse, or better, from this many times the harm. */
const WORSE_FACTOR = 3;
/** Two runs' incidents are the same step of the run if they lie this close, counted from each run's start. */
const SAME_STEP_MS = 30_000;
const MOST_SIDE_BY_SIDE = 100;

export interface TroubleChange {
  change: 'new' | 'worse' | 'common' | 'better' | 'gone';
  good?: Recurring;
  bad?: Recurring;
}

export interface Timed {
  incident: Incident;
  /** Milliseconds since its run's first record. */
  sinceStart: number;
}

export interface Comparison {
  verdict: string;
  /** What got worse first. */
  troubles: TroubleChange[];
  /** The worst incidents of both runs by time since start; a row has two where they match. */
  sideBySide: { good?: Timed; bad?: Timed }[];
  messages: MessageChange[];
}

const ORDER: TroubleChange['change'][][] = [['new', 'worse'], ['common'], ['better', 'gone']];

/** What sets a bad run apart from a good one. */
export async function compare(good: Investigation, bad: Investigation, signal?: AbortSignal): Promise<Comparison> {
  const troubles = troubleChanges(good, bad);
  const messages = await messageChanges(good, bad, signal);
  return { verdict: verdictOn(troubles), troubles, sideBySide: sideBySide(good, bad), messages };
}

function troubleChanges(good: Investigation, bad: Investigation): TroubleChange[] {
  const [before, after] = [good, bad].map(
    ({ incidents }) => new Map(recurringIncidents(incidents).map((trouble) => [recurrenceKey(trouble.worst), trouble])),
  );
  const rank = ({ change }: TroubleChange): number => ORDER.findIndex((changes) => changes.includes(change));
  const severity = (trouble: TroubleChange): number => SEVERITY_RANK[eitherOf(trouble).worst.severity];
  const size = (trouble: TroubleChange): number => Math.abs((trouble.bad?.weight ?? 0) - (trouble.good?.weight ?? 0));
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((key) => ({ change: changeOf(before.get(key), after.get(key)), good: before.get(key), bad: after.get(key) }))
    .sort((a, b) => rank(a) - rank(b) || severity(a) - severity(b) || size(b) - size(a));
}

function changeOf(good: Recurring | undefined, bad: Recurring | undefined): TroubleChange['change'] {
  if (!good || !bad) return good ? 'gone' : 'new';
  const graver = SEVERITY_RANK[good.worst.severity] - SEVERITY_RANK[bad.worst.severity];
  if (graver > 0 || (graver === 0 && bad.weight > WORSE_FACTOR * good.weight)) return 'worse';
  return graver < 0 || good.weight > WORSE_FACTOR * bad.weight ? 'better' : 'common';
}

/** The bad run's side of a trouble, if it has one. */
export function eitherOf({ good, bad }: TroubleChange): Recurring {
  return (bad ?? good) as Recurring;
}

/** A trouble in a few words that show its size, which for stalls is more than their number. */
export function sizedPhrase(trouble: Recurring): string {
  return (
    phraseOf(trouble) +
    (trouble.worst.requests.length > 0 && trouble.worst.kind === 'etcd-slow'
      ? ` of ${plural(trouble.count, 'request')}`
      : '')
  );
}

export function changePhrase(trouble: TroubleChange): string {
  const { change, good, bad } = trouble;
  return sizedPhrase(eitherOf(trouble)) + (good && bad && change !== 'common' ? ` (against ${sizedPhrase(good)})` : '');
}

function verdictOn(troubles: TroubleChange[]): string {
  const [worse, common] = ORDER.map((changes) =>
    troubles.filter(({ change }) => changes.includes(change)).map((trouble) => changePhrase(trouble)),
  );
  const first =
    worse.length > 0 ? `New or worse in the bad run: ${listOf(worse)}.` : 'No incident is new or worse in the bad run.';
  return common.length > 0 ? `${first} Common to both: ${listOf(common)}.` : first;
}

function sideBySide(good: Investigation, bad: Investigation): Comparison['sideBySide'] {
  const [before, after] = [good, bad].map(({ incidents, periods }) => {
    const { start } = spanOf(periods);
    return incidents
      .slice(0, MOST_SIDE_BY_SIDE)
      .sort(byStart)
      .map((incident) => ({ incident, sinceStart: Math.max(0, incident.start - start) }));
  });
  const unmatched = new Set(before);
  const rows: Comparison['sideBySide'] = after.map((timed) => {
    const twin = [...unmatched].find(
      ({ incident, sinceStart }) =>
        recurrenceKey(incident) === recurrenceKey(timed.incident) &&
        incident.cause === timed.incident.cause &&
        Math.abs(sinceStart - timed.sinceStart) <= SAME_STEP_MS,
    );
    if (twin) unmatched.delete(twin);
    return { good: twin, bad: timed };
  });
  const timeOf = (row: Comparison['sideBySide'][number]): number => (row.bad ?? row.good)?.sinceStart ?? 0;
  return [...rows, ...[...unmatched].map((timed) => ({ good: timed }))].sort((a, b) => timeOf(a) - timeOf(b) || 0);
}
