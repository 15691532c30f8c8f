import { SEVERITY_RANK, type Incident } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { Recurring } from '../../diagnose/recurring';
import { maxBy } from '../../util/collections';
import { problemsByKey } from '../compare/incidentChanges';
import { changeOf } from '../compare/size';

/** One problem, as each of several runs has it. */
export interface ProblemInRuns {
  /** Its worst incident in any run, and the index of that run. */
  worst: Incident;
  worstRun: number;
  /** By run; undefined where a run does not have it. */
  groups: (Recurring | undefined)[];
  /** By run, whether it is worse there than in at least half of the other runs that have it. */
  standsOut: boolean[];
  isInEveryRun: boolean;
}

/** The problems of several runs. Those that set some runs apart come first, the most severe and then the rarest. */
export function problemsInRuns(runs: readonly Investigation[]): ProblemInRuns[] {
  const byRun = runs.map(problemsByKey);
  const keys = new Set(byRun.flatMap((problems) => [...problems.keys()]));
  const runCount = ({ groups }: ProblemInRuns): number => groups.filter(Boolean).length;
  return [...keys]
    .map((key) => problemOf(byRun.map((problems) => problems.get(key))))
    .sort(
      (a, b) =>
        Number(a.isInEveryRun) - Number(b.isInEveryRun) ||
        SEVERITY_RANK[a.worst.severity] - SEVERITY_RANK[b.worst.severity] ||
        runCount(a) - runCount(b) ||
        b.worst.weight - a.worst.weight,
    );
}

function problemOf(groups: (Recurring | undefined)[]): ProblemInRuns {
  const present = groups.filter((group) => group !== undefined);
  const severity = Math.min(...present.map(({ worst }) => SEVERITY_RANK[worst.severity]));
  const severest = present.map(({ worst }) => worst).filter((worst) => SEVERITY_RANK[worst.severity] === severity);
  const standsOut = groups.map((group) => {
    const milder = present.filter((other) => changeOf(other, group) === 'worse').length;
    return milder > 0 && milder >= (present.length - 1) / 2;
  });
  const worst = maxBy(severest, ({ weight }) => weight);
  const worstRun = groups.findIndex((group) => group?.worst === worst);
  return { worst, worstRun, groups, standsOut, isInEveryRun: present.length === groups.length };
}
