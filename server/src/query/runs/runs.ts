import { SEVERITY_RANK, type Incident } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { recurringIncidents, type Recurring } from '../../diagnose/recurring';
import { maxBy } from '../../util/collections';
import { changeOf } from '../compare/size';
import { faultOf } from './faults';

/** One problem, as each of several runs has it. */
export interface ProblemInRuns {
  /** Its worst incident in any run, and the index of that run. */
  worst: Incident;
  worstRun: number;
  /** By run; undefined where a run does not have it. */
  groups: (Recurring | undefined)[];
  /** By run, whether it is worse there than in at least half of the other runs that have it. */
  standsOut: boolean[];
  /** How many runs have it. */
  runCount: number;
  isInEveryRun: boolean;
}

/** The problems of several runs. Those that set some runs apart come first, the most severe and then the rarest. */
export function problemsInRuns(runs: readonly Investigation[]): ProblemInRuns[] {
  const faults = new Map<string, Incident[][]>();
  runs.forEach(({ incidents }, run) => {
    for (const incident of incidents) {
      const { key, aliases } = faultOf(incident);
      const byRun = faults.get(key) ?? runs.map((): Incident[] => []);
      byRun[run].push(incident);
      for (const alias of aliases) if (!faults.has(alias)) faults.set(alias, byRun);
    }
  });
  return [...new Set(faults.values())]
    .map((byRun) => problemOf(byRun.map((incidents) => recurringIncidents(incidents).at(0))))
    .sort(
      (a, b) =>
        Number(a.isInEveryRun) - Number(b.isInEveryRun) ||
        SEVERITY_RANK[a.worst.severity] - SEVERITY_RANK[b.worst.severity] ||
        a.runCount - b.runCount ||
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
  return {
    worst,
    worstRun,
    groups,
    standsOut,
    runCount: present.length,
    isInEveryRun: present.length === groups.length,
  };
}
