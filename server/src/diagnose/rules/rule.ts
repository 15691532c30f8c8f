import type { IncidentKind } from '../../catalogue/kinds';
import type { Draft } from '../draft';
import type { Evidence } from '../evidence/evidence';
import type { LogEvent, Ref, Request } from '../incident';

/**
 * `process` finds the times when the apiserver itself did not run, as its own measurements of those times blame others.
 * `named` finds the delays whose cause a request's own records name. `inferred` finds those that only several requests
 * show together, such as a stall, and must not be misled by requests that are explained already. `symptoms` explains the
 * errors and slow requests that are left. `remaining` is for the failed requests, which any of those may explain.
 * Within a phase the order of the rules plays no part.
 */
export const PHASES = ['process', 'named', 'inferred', 'symptoms', 'remaining'] as const;

/** How directly a log ties a request or a message to an incident. The strongest claim wins. */
export const Strength = {
  /** The request's own records name what held it: a webhook, a queue or a 429. */
  named: 4,
  /** Its trace shows where most of its time went. */
  measured: 3,
  /** It was under way during the fault. */
  overlapping: 2,
  /** It ended, or was logged, at the same moment as the fault's messages. */
  adjacent: 1,
} as const;

/** A rule's statement that its incidents account for some requests or messages. */
export interface Claim {
  strength: (typeof Strength)[keyof typeof Strength];
  /** The very objects that `Evidence` gave the rule. */
  items: readonly (LogEvent | Request)[];
}

export interface Detection {
  claims: Claim[];
  /** Called once the claims are resolved. `owned` is false for what another rule has claimed more strongly. */
  incidents: (owned: (item: Ref) => boolean) => Draft[];
}

/** Builds the incidents of kinds that need more than bursts of messages. It must not change its arguments. */
export interface Rule {
  /** Each kind has at most one rule. */
  kinds: IncidentKind[];
  phase: (typeof PHASES)[number];
  /** `earlier` are the incidents of the phases before. */
  detect: (evidence: Evidence, earlier: readonly Draft[]) => Detection;
}
