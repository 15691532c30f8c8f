import { SEVERITY_RANK, type Incident } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { isRace } from '../../diagnose/problemPhrases';
import { recurringIncidents, type Recurring } from '../../diagnose/recurring';
import { incidentChanges } from '../compare/incidentChanges';

/** A problem that a baseline run does not excuse. */
export interface Regression {
  change: 'new' | 'worse';
  bad: Recurring;
  good?: Recurring;
}

/** The problems of a run that are new, or worse than in a baseline run. The most severe comes first. */
export function regressions(baseline: Investigation, run: Investigation): Regression[] {
  return incidentChanges(baseline, run)
    .flatMap(({ change, good, bad }): Regression[] => {
      if (!bad) return [];
      if (!good || change === 'worse') return [{ change: good ? 'worse' : 'new', good, bad }];
      const known = new Set(good.incidents.map(faultOf));
      // An install race shows as one cause or another, by chance.
      const isNew = (incident: Incident): boolean =>
        !known.has(faultOf(incident)) && !isRace(recurringIncidents([incident])[0]);
      return recurringIncidents(bad.incidents.filter(isNew)).map((group) => ({ change: 'new', bad: group }));
    })
    .sort((a, b) => SEVERITY_RANK[a.bad.worst.severity] - SEVERITY_RANK[b.bad.worst.severity]);
}

/** A webhook that is refused in the baseline does not excuse its expired certificate, nor does one API another. */
function faultOf({ cause, subject }: Incident): string {
  return `${cause} ${subject?.type === 'api' ? subject.name : ''}`;
}
