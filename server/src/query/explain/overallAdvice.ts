import type { Incident } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { noteText } from '../labels/logNames';
import { stepsForIncident, type NextSteps } from './advice';
import { uniqueChecks } from './commands';

const MAX_INCIDENTS = 3;
const MAX_CHECKS_PER_INCIDENT = 3;
const MAX_LIMITS = 10;

/**
 * What to check next and what the logs cannot show, for a whole investigation. `incidents` must be worst first.
 * Consequences of other incidents and incidents of severity `info` add no advice.
 */
export function overallAdvice(
  investigation: Investigation,
  incidents: Incident[],
): Pick<NextSteps, 'limits' | 'checks'> {
  const steps = incidents
    .filter(({ causedBy, severity }) => !causedBy && severity !== 'info')
    .slice(0, MAX_INCIDENTS)
    .map((incident) => stepsForIncident(investigation, incident));
  const notes = investigation.notes
    .filter(({ code }) => code !== 'file-skipped')
    .map((note) => noteText(investigation, note));
  const checks = steps.flatMap((step) => step.checks.slice(0, MAX_CHECKS_PER_INCIDENT));
  return {
    limits: [...new Set([...steps.flatMap((step) => step.limits), ...notes])].slice(0, MAX_LIMITS),
    checks: uniqueChecks(checks),
  };
}
