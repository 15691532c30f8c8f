// Applies the user's `routineMessages`.
import { KINDS, type IncidentKind } from '../catalogue/kinds';
import { matchText } from '../catalogue/matcher';
import { lineShapeOf, maskValues, shapeOf } from '../catalogue/shape';
import { subjectIn, workloadOf, type Subject } from '../catalogue/subject';
import type { LogRecord } from '../log/record';
import type { IncidentRule, MessageRule, RoutineEntry } from '../protocol/server/routine';
import type { Draft } from './draft';
import type { LogEvent, Ref } from './incident';

/** What a rule can ask about a message. */
export interface RoutineFacts {
  shape: string;
  lineShape: string;
  /** A function, because only a message that meets the rest of a rule is asked for its subject. */
  subject: () => Subject | undefined;
}

export type RoutineTest = (facts: RoutineFacts) => boolean;

/** Tests a message against the user's entries for messages. Undefined when there are none. */
export function userRoutineTest(entries: RoutineEntry[]): RoutineTest | undefined {
  const rules = entries
    .map((entry) => (typeof entry === 'string' ? { message: entry } : entry))
    .filter((rule): rule is MessageRule => 'message' in rule)
    .filter(({ message }) => hasWords(message))
    .map((rule) => ({ ...rule, message: maskValues(rule.message) }));
  if (rules.length === 0) return undefined;
  return (facts) =>
    rules.some(
      ({ message, subject }) =>
        (facts.shape.includes(message) || facts.lineShape.includes(message)) &&
        (subject === undefined || isNameOf(subject, facts.subject())),
    );
}

/** Takes out the incidents that the user's entries match. `routine` are their messages that no other incident has. */
export function withoutRoutine(
  drafts: Draft[],
  entries: RoutineEntry[],
): { kept: Draft[]; hidden: Draft[]; routine: LogEvent[] } {
  const rules = entries.filter((entry): entry is IncidentRule => typeof entry !== 'string' && 'kind' in entry);
  const isRoutine = (draft: Draft): boolean =>
    rules.some(
      ({ kind, cause = draft.cause, subject }) =>
        kind === draft.kind && cause === draft.cause && (subject === undefined || isNameOf(subject, draft.subject)),
    );
  const hidden = drafts.filter(isRoutine);
  if (hidden.length === 0) return { kept: drafts, hidden, routine: [] };
  const kept = drafts.filter((draft) => !isRoutine(draft));
  const keyOf = ({ source, record }: Ref): string => `${source} ${record}`;
  const needed = new Set(kept.flatMap(({ events }) => events.map(keyOf)));
  return { kept, hidden, routine: hidden.flatMap(({ events }) => events.filter((event) => !needed.has(keyOf(event)))) };
}

/** Whether `name` is that of `subject`, or of its workload. Some of the kubelet's messages leave out a pod's namespace. */
export function isNameOf(name: string, subject: Subject | undefined): boolean {
  if (subject?.type !== 'pod') return name === subject?.name;
  return [subject.name, workloadOf(subject.name)].some((each) => each === name || name.endsWith(`/${each}`));
}

export function factsOfEvent(event: LogEvent): RoutineFacts {
  return { shape: event.match.shape, lineShape: event.match.lineShape, subject: () => subjectOf(event) };
}

/** What a message is about, or else the lease or the server that it could not reach. */
function subjectOf(event: LogEvent): Subject | undefined {
  const { kind, entry, subject, values, error } = event.match;
  const known = (entry?.marker ? undefined : KINDS[kind as IncidentKind].subject?.(event)) ?? subject;
  if (known) return known;
  if (values.lease) return { type: 'object', name: values.lease };
  return error?.target ? { type: 'address', name: error.target } : undefined;
}

/** For a record that is not evidence, such as most unknown warnings. The scan keeps nothing about those. */
export function factsOfRecord(record: LogRecord): RoutineFacts {
  return {
    shape: shapeOf(record),
    lineShape: lineShapeOf(record),
    subject: () => subjectIn(matchText(record), {}),
  };
}

/** A message that is all values would match everything. */
export function hasWords(message: string): boolean {
  return /\w/.test(maskValues(message));
}
