import { headlineOf } from '../../catalogue/headline';
import type { BurstDescription } from '../../catalogue/kind';
import { KINDS, type IncidentKind } from '../../catalogue/kinds';
import { labelOf, type Subject } from '../../catalogue/subject';
import { groupBy, maxBy } from '../../util/collections';
import { rhythmicBursts } from '../../util/rhythm';
import { howOften } from '../../util/wording';
import { courseOf, severityOf, weightOf } from '../course';
import { draftOf, type Draft } from '../draft';
import type { LogEvent } from '../incident';
import type { Rule } from './rule';

/** The rule for a kind that has none of its own: each burst of its messages is an incident. */
export function messageBursts(kind: IncidentKind): Rule {
  return {
    kinds: [kind],
    phase: 'symptoms',
    detect: ({ events }) => ({
      claims: [],
      incidents: (owned) =>
        burstsOfKind(kind, events(kind).filter(owned)).flatMap((burst) => burstIncident(kind, burst)),
    }),
  };
}

export function burstsOfKind(kind: IncidentKind, events: LogEvent[]): LogEvent[][] {
  const { subject, burstGapMs, burstKey = (event: LogEvent): unknown => subject?.(event)?.name } = KINDS[kind];
  return [...groupBy(events, burstKey).values()].flatMap((group) => rhythmicBursts(group, burstGapMs));
}

/** The message that says most: a real fault before a brief one, a specific before a general, then the latest reason. */
export function mostTelling(events: readonly LogEvent[]): LogEvent {
  if (events.length === 1) return events[0];
  const highest = tellingScore(maxBy(events, tellingScore));
  const isBest = (event: LogEvent): boolean => tellingScore(event) === highest;
  const cause = events.findLast(isBest)?.match.error?.cause;
  // A fault may change as it goes on. What it has become matters most, shown where that began.
  return events.find((event) => isBest(event) && event.match.error?.cause === cause) ?? events[0];
}

function tellingScore({ match: { entry, subject, isState } }: LogEvent): number {
  return (
    4 * Number(entry?.harm === 'real') +
    2 * Number(!entry?.general) +
    Number(subject !== undefined) +
    Number(isState) / 2
  );
}

/** The incident of one burst, or none if its kind ignores it. A rule passes what it knows better in `given`. */
export function burstIncident(kind: IncidentKind, events: LogEvent[], given: BurstDescription<LogEvent> = {}): Draft[] {
  const { describeBurst, burstGapMs, burstWeight, unnamedSubject } = KINDS[kind];
  const telling = given.best ?? mostTelling(events);
  const course = courseOf(events, telling, burstGapMs);
  const { lasted, attempts, prominent } = course;
  const known = given.subject ?? KINDS[kind].subject?.(telling) ?? subjectOf(kind, events);
  const who = known ? labelOf(known) : (unnamedSubject ?? telling.program.name ?? 'The process');
  const facts = { ongoing: course.ongoing, lasted, attempts, prominent, best: telling, subject: known, who };
  const {
    best = telling,
    subject = known,
    title = (): string => headlineOf(best, { who }) + howOften(events),
    severity = severityOf(best, course),
    count = events.length,
    weight = weightOf(events, burstWeight),
    cause = best.match.entry?.cause,
    ongoing = course.ongoing,
    isIgnored = false,
    why,
    values,
  } = { ...describeBurst?.(events, facts), ...given };
  return isIgnored
    ? []
    : [draftOf({ kind, title, severity, count, weight, cause, subject, ongoing, why, values, best, events })];
}

function subjectOf(kind: IncidentKind, events: LogEvent[]): Subject | undefined {
  const { subject: subjectIn } = KINDS[kind];
  if (!subjectIn) return undefined;
  for (const event of events) {
    const subject = subjectIn(event);
    if (subject) return subject;
  }
  return undefined;
}
