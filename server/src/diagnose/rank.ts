// The last phase: drafts and their causes become the incidents that users see, worst first.
import { KINDS } from '../catalogue/kinds';
import type { Severity } from '../protocol/common';
import { byStart } from '../util/intervals';
import type { Draft } from './draft';
import { SEVERITY_RANK, type Incident } from './incident';
import { RankedIncident, type Ranking } from './rankedIncident';
import { rootOf, type Causes } from './relate';
import type { DiagnosisSettings } from './settings';

/** `logEnds` has the time of each log's last record. Incidents that tie keep the order of `drafts`. */
export function rank(
  drafts: readonly Draft[],
  causes: Causes,
  logEnds: number[],
  settings: DiagnosisSettings,
): Incident[] {
  const severities = raisedSeverities(causes);
  const weights = summedWeights(causes);
  const asCause = new Map<Draft | undefined, Incident | undefined>();
  causes.forEach((cause) => asCause.set(cause, undefined));
  // A cause whose kind is switched off gets no incident, which leaves its effects without one.
  const ranking: Ranking = { causeOf: (draft) => asCause.get(causes.get(draft)), logEnds };
  const incidents: RankedIncident[] = [];
  for (const draft of drafts) {
    const severity = settings.severity[draft.kind] ?? severities.get(draft) ?? draft.severity;
    if (severity === 'off') continue;
    const incident = new RankedIncident(draft, severity, weights.get(draft) ?? draft.weight, ranking);
    incidents.push(incident);
    if (asCause.has(draft)) asCause.set(draft, incident);
  }
  incidents.sort(worstFirst).forEach((incident, n) => (incident.rank = n + 1));
  return incidents;
}

function worstFirst(a: Incident, b: Incident): number {
  return SEVERITY_RANK[a.severity] - SEVERITY_RANK[b.severity] || b.weight - a.weight || byStart(a, b);
}

/** The severities that a link between two incidents raises. */
function raisedSeverities(causes: Causes): Map<Draft, Severity> {
  const raised = new Map<Draft, Severity>();
  const raise = (draft: Draft, least: Severity = 'info'): void => {
    if (SEVERITY_RANK[least] < SEVERITY_RANK[raised.get(draft) ?? draft.severity]) raised.set(draft, least);
  };
  causes.forEach((cause, effect) => {
    raise(effect, KINDS[effect.kind].causedBy?.leastSeverity);
    if (effect.severity === 'error' && KINDS[cause.kind].inheritsErrorSeverity) raise(cause, 'error');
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
