import { KINDS, type IncidentKind } from '../../catalogue/kinds';
import { burstsBy } from '../../util/intervals';
import { howOften } from '../../util/wording';
import { draftOf, type Draft } from '../draft';
import type { LogEvent } from '../incident';
import type { Rule } from './rule';

/** A message that is harmless in passing is worth a warning from this many times. */
const REPEATED = 5;

/** The rule for a kind that has none of its own: each burst of its messages is an incident. */
export function messageBursts(kind: IncidentKind): Rule {
  const { subject, burstGapMs } = KINDS[kind];
  const burstKey = KINDS[kind].burstKey ?? ((event: LogEvent): unknown => subject?.(event)?.name);
  return {
    kinds: [kind],
    phase: 'symptoms',
    detect: ({ events }) => ({
      claims: [],
      incidents: (owned) =>
        burstsBy(events(kind).filter(owned), burstKey, burstGapMs).map((burst) => incidentOf(kind, burst)),
    }),
  };
}

function incidentOf(kind: IncidentKind, events: LogEvent[]): Draft {
  const { entry, gist } = events[0].match;
  const {
    title = (entry?.title ?? gist) + howOften(events),
    severity = entry?.harm === 'real' ? 'error' : events.length >= REPEATED ? 'warning' : 'info',
    count = events.length,
    // A retry loop writes any number of lines, so their number counts for little.
    weight = Math.log2(1 + events.length),
    cause = entry?.cause,
    best = events[0],
  } = KINDS[kind].describeBurst?.(events, KINDS[kind].subject?.(events[0])) ?? {};
  return draftOf({ kind, title, severity, count, weight, cause, best, events });
}
