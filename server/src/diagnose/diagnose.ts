import type { ObservedLog } from '../observe/observedLog';
import { memoized } from '../util/collections';
import type { Draft } from './draft';
import { alignLogs, type AlignedLogs } from './evidence/alignedLogs';
import { gatherEvidence, type Evidence } from './evidence/evidence';
import { programsOf } from './evidence/programs';
import { joinRequests } from './evidence/requests';
import type { Incident } from './incident';
import { rank } from './rank';
import { relate } from './relate';
import { resolve, type Resolution } from './resolve';
import { PHASES, type Detection } from './rules/rule';
import { RULES } from './rules/rules';
import type { DiagnosisSettings } from './settings';
import { withoutRoutine } from './userRoutine';

export interface Diagnosis extends Pick<Evidence, 'requests' | 'excused'> {
  aligned: AlignedLogs;
  /** Worst first. */
  incidents: Incident[];
  /** How many more would be above `info` without the user's settings. */
  hiddenIncidents: number;
}

/** Gathers the evidence, detects, resolves, relates and ranks. It yields between steps, to let other work run. */
export function* diagnose(
  logs: readonly ObservedLog[],
  settings: DiagnosisSettings,
  shifts: readonly number[],
): Generator<void, Diagnosis> {
  const aligned = alignLogs(logs, shifts);
  const programs = programsOf(aligned);
  yield;
  const requests = joinRequests(aligned, programs);
  yield;
  const evidence = gatherEvidence(aligned, programs, requests, settings);
  const { kept: drafts, hidden, routine } = withoutRoutine(yield* applyRules(evidence), settings.routineMessages);
  yield;
  const causes = relate(drafts);
  yield;
  const incidents = rank(drafts, causes, settings);
  const isHidden = ({ kind, severity }: Draft): boolean =>
    severity !== 'info' && (settings.severity[kind] === 'off' || settings.severity[kind] === 'info');
  return {
    aligned,
    requests,
    excused:
      routine.length === 0
        ? evidence.excused
        : new Map([...evidence.excused, ...routine.map((event) => [event, 'user'] as const)]),
    incidents,
    hiddenIncidents: drafts.filter(isHidden).length + hidden.filter(({ severity }) => severity !== 'info').length,
  };
}

function* applyRules(all: Evidence): Generator<void, Draft[]> {
  let evidence = all;
  let drafts: Draft[] = [];
  let resolution: Resolution | undefined;
  for (const phase of PHASES) {
    if (resolution) evidence = unclaimedPart(evidence, resolution);
    const detections: Detection[] = [];
    for (const rule of RULES.filter((rule) => rule.phase === phase)) {
      yield;
      detections.push(rule.detect(evidence, drafts));
    }
    resolution = resolve(detections.map(({ claims }) => claims));
    for (const [n, { incidents }] of detections.entries()) {
      yield;
      drafts = drafts.concat(incidents(resolution.owned[n]));
    }
    // One rule builds all of a kind's incidents, so this removes every trace of the rules' order.
    drafts.sort((a, b) => (a.kind === b.kind ? 0 : a.kind < b.kind ? -1 : 1));
  }
  return drafts;
}

/** A large log has many messages and few claims on them, so only the lists that lost something are filtered. */
function unclaimedPart(evidence: Evidence, { isUnclaimed, claimed }: Resolution): Evidence {
  const { slowRequests, webhooks, events } = evidence;
  return {
    ...evidence,
    slowRequests: claimed.has('request') ? slowRequests.filter(isUnclaimed) : slowRequests,
    webhooks: {
      failures: claimed.has('webhook-failed') ? webhooks.failures.filter(isUnclaimed) : webhooks.failures,
      waits: claimed.has('request') ? webhooks.waits.filter(({ request }) => isUnclaimed(request)) : webhooks.waits,
    },
    events: memoized((kind) => (claimed.has(kind) ? events(kind).filter(isUnclaimed) : events(kind))),
  };
}
