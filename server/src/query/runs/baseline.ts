import { SEVERITY_RANK, type Incident } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { recurringIncidents, type Recurring } from '../../diagnose/recurring';
import { incidentChanges } from '../compare/incidentChanges';
import { faultOf } from './faults';

/** A problem that a baseline run does not excuse. */
export interface Regression {
  change: 'new' | 'worse';
  bad: Recurring;
  good?: Recurring;
}

/** The problems of a run that are new, or worse than in a baseline run. The most severe comes first. */
export function regressions(baseline: Investigation, run: Investigation): Regression[] {
  const known = new Set(baseline.incidents.map(faultOf).flatMap(({ aliases, targets }) => [...aliases, ...targets]));
  const isNew = (incident: Incident): boolean => {
    const { key, targets } = faultOf(incident);
    return [key, ...targets].some((each) => !known.has(each));
  };
  return incidentChanges(baseline, run)
    .flatMap(({ change, good, bad }): Regression[] => {
      if (!bad) return [];
      if (change === 'worse') return [{ change, good, bad }];
      return recurringIncidents(bad.incidents.filter(isNew)).map((group) => ({ change: 'new', bad: group }));
    })
    .sort((a, b) => SEVERITY_RANK[a.bad.worst.severity] - SEVERITY_RANK[b.bad.worst.severity]);
}
