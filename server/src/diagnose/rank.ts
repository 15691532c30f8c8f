// The last phase: drafts and their causes become the incidents that users see, worst first.
import { KINDS } from '../catalogue/kinds';
import type { Severity } from '../protocol/common';
import { groupBy, maxBy, sumBy } from '../util/collections';
import { byStart } from '../util/intervals';
import type { Draft } from './draft';
import { rootCauseOf, SEVERITY_RANK, type Incident } from './incident';
import { RankedIncident } from './rankedIncident';
import { byUrgency, recurrenceKey } from './recurring';
import { rootOf, type Causes } from './relate';
import type { DiagnosisSettings } from './settings';

/** The lead comes first. Incidents that tie keep the order of `drafts`. */
export function rank(drafts: readonly Draft[], causes: Causes, settings: DiagnosisSettings): RankedIncident[] {
  const severities = linkedSeverities(causes);
  const weights = summedWeights(causes);
  const asCause = new Map<Draft | undefined, Incident | undefined>();
  causes.forEach((cause) => asCause.set(cause, undefined));
  // A cause whose kind is switched off gets no incident, which leaves its effects without one.
  const causeOf = (draft: Draft): Incident | undefined => asCause.get(causes.get(draft));
  const incidents: RankedIncident[] = [];
  for (const draft of drafts) {
    const severity = settings.severity[draft.kind] ?? severities.get(draft) ?? draft.severity;
    if (severity === 'off') continue;
    const incident = new RankedIncident(draft, severity, weights.get(draft) ?? draft.weight, causeOf);
    incidents.push(incident);
    if (asCause.has(draft)) asCause.set(draft, incident);
  }
  return inRankOrder(incidents);
}

/** Sorts incidents in place, with the lead first, and sets their ranks. */
export function inRankOrder(incidents: RankedIncident[]): RankedIncident[] {
  incidents.sort((a, b) => byUrgency(a, b) || b.weight - a.weight || byStart(a, b));
  if (incidents.length > 1) {
    const lead = leadOf(incidents);
    const at = incidents.findIndex((incident) => incident === lead);
    incidents.unshift(...incidents.splice(at, 1));
  }
  incidents.forEach((incident, n) => (incident.rank = n + 1));
  return incidents;
}

/** What an expert would say first: of the most urgent incidents, the root cause that did most harm in all its bursts. */
function leadOf(incidents: readonly Incident[]): Incident {
  const urgent = incidents.filter((incident) => byUrgency(incident, incidents[0]) === 0);
  const problems = groupBy([...new Set(urgent.map(rootCauseOf))], recurrenceKey);
  return maxBy([...problems.values()], (roots) => sumBy(roots, (root) => root.weight))[0];
}

/** The severities that a link between two incidents changes. */
function linkedSeverities(causes: Causes): Map<Draft, Severity> {
  const raised = new Map<Draft, Severity>();
  const raise = (draft: Draft, least: Severity = 'info'): void => {
    if (SEVERITY_RANK[least] < SEVERITY_RANK[raised.get(draft) ?? draft.severity]) raised.set(draft, least);
  };
  causes.forEach((cause, effect) => {
    if (KINDS[effect.kind].takesSeverityOfCause) raised.set(effect, cause.severity);
    raise(effect, KINDS[effect.kind].causedBy?.leastSeverity);
    if ((raised.get(effect) ?? effect.severity) !== 'error') return;
    for (let next: Draft | undefined = cause; next && KINDS[next.kind].inheritsErrorSeverity; next = causes.get(next))
      raise(next, 'error');
  });
  return raised;
}

/** A root cause is charged with the harm of all its consequences. */
function summedWeights(causes: Causes): Map<Draft, number> {
  const weights = new Map<Draft, number>();
  for (const effect of causes.keys()) {
    const root = rootOf(effect, causes);
    weights.set(root, (weights.get(root) ?? root.weight) + effect.weight);
  }
  return weights;
}
