import { incidentId } from '../../diagnose/incident';
import type { Severity } from '../../protocol/common';
import { changePhrase } from '../../query/compare/incidentChanges';
import type { Regression } from '../../query/runs/baseline';
import { listOf } from '../../util/wording';

const MAX_NAMED = 12;

export interface BaselineJson {
  path: string;
  verdict: string;
  /** `incidents` are ids in the same report. */
  regressions: { change: string; kind: string; severity: Severity; title: string; incidents: string[] }[];
}

/** How a run stands against the baseline at `path`. */
export function baselineJson(path: string, regressions: Regression[]): BaselineJson {
  const phrases = regressions.map((row) => changePhrase(row, 'now', 'baseline'));
  return {
    path,
    verdict:
      regressions.length > 0
        ? `New or worse than in the baseline: ${listOf(phrases, MAX_NAMED)}.`
        : 'No incident is new, or worse than in the baseline.',
    regressions: regressions.map(({ change, bad: { worst, incidents } }) => ({
      change,
      kind: worst.kind,
      severity: worst.severity,
      title: worst.title,
      incidents: incidents.map(incidentId),
    })),
  };
}
