// Problems in a few words, for the verdict and comparisons.
import { KINDS } from '../catalogue/kinds';
import { groupBy, sumBy } from '../util/collections';
import type { Recurring } from './recurring';

export const RACE = 'likely an install-order race';

/** `16 failed calls to webhook x`. */
export function phraseOf(problem: Recurring): string {
  const { kind, ownSubject: subject } = problem.worst;
  const { phrase, phraseWithSubject } = KINDS[kind];
  const text = (subject && phraseWithSubject?.(problem, subject.name)) || phrase(problem);
  return isRace(problem) ? `${text} (${RACE})` : text;
}

export function isRace({ incidents }: Pick<Recurring, 'incidents'>): boolean {
  return incidents.every((incident) => incident.findings.some((finding) => finding.code === 'install-race'));
}

/** Each phrase once. Unexplained errors of every shape make one phrase. */
export function phrasesOf(problems: Recurring[]): string[] {
  const groups = groupBy(problems, (problem) => (problem.worst.kind === 'other-error' ? 'other-error' : problem));
  const phrases = [...groups.values()].map((group) =>
    phraseOf({ ...group[0], count: sumBy(group, ({ count }) => count) }),
  );
  return [...new Set(phrases)];
}
