import { KINDS } from '../../catalogue/kinds';
import { sameRef, type Incident, type LogEvent, type Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { factsOfEvent, factsOfRecord, isNameOf, type RoutineFacts } from '../../diagnose/userRoutine';
import type { RoutineOffer } from '../../protocol/server/routine';
import { listOf, truncate } from '../../util/wording';
import { offersExplanation } from './explain';

/** The lines that report one event, such as a warning and its repeat as an error, come within this of each other. */
const SAME_EVENT_MS = 250;
const MAX_MESSAGES = 8;

/**
 * What to add to `routineMessages` so that a record's whole event becomes routine, for its subject only. Undefined if
 * the record cannot be marked that way, as for a slow request, which is judged by its duration and not by its message.
 */
export function routineOfferFor(investigation: Investigation, ref: Ref): RoutineOffer | undefined {
  if (!offersExplanation(investigation, ref) || investigation.routineReason(ref) || investigation.requestOf(ref))
    return undefined;
  const entry = investigation.logs[ref.source].entry(ref.record);
  if (entry?.marker) return undefined;
  // A record that quotes another fault is in that fault's incident too.
  const incident = investigation.incidentOf(ref, ({ kind }) => kind === entry?.kind);
  const event = incident?.events.find((each) => sameRef(each, ref));
  if (!incident || !event) return offerForMessages([factsOfRecord(investigation.record(ref))]);
  return offerForIncident(incident, event) ?? offerForMessages(linesOfEvent(incident, event));
}

/** Undefined unless the incident's kind, cause and subject tell it from other faults. */
function offerForIncident({ kind, cause, ownSubject }: Incident, event: LogEvent): RoutineOffer | undefined {
  if (!ownSubject || kind === 'other-error') return undefined;
  const { type, name } = ownSubject;
  // A pod or an object can fail in many ways. An API or an address fails in one way for each kind.
  if (cause === undefined && type !== 'api' && type !== 'address') return undefined;
  // An incident of several workloads has their node as its subject, but the user has chosen one of them.
  if (type === 'node' && event.match.subject?.type === 'pod' && kind === 'pod-failed') return undefined;
  const rule = cause === undefined ? { kind } : { kind, cause };
  return {
    description: KINDS[kind].label + (cause === undefined ? '' : ` (${cause})`),
    entries: [{ ...rule, subject: name }],
    subject: { name, widened: [rule] },
  };
}

/** The message, and then the others that its incident has at the same moment and about the same subject. */
function linesOfEvent({ events }: Incident, event: LogEvent): RoutineFacts[] {
  const subject = factsOfEvent(event).subject()?.name;
  const isSameMoment = (other: LogEvent): boolean =>
    Number.isNaN(event.start)
      ? other.source === event.source && Math.abs(other.record - event.record) <= 1
      : Math.abs(other.start - event.start) <= SAME_EVENT_MS;
  return [event, ...events.filter(isSameMoment)]
    .map(factsOfEvent)
    .filter((facts) => (subject ? isNameOf(subject, facts.subject()) : facts.subject() === undefined));
}

function offerForMessages(lines: RoutineFacts[]): RoutineOffer | undefined {
  const shapes = [...new Set(lines.map(({ shape }) => shape))]
    .filter((shape) => /\w/.test(shape))
    .slice(0, MAX_MESSAGES);
  if (shapes.length === 0) return undefined;
  const description = listOf(shapes.map((shape) => `"${truncate(shape, 120)}"`));
  const subject = lines[0].subject()?.name;
  if (!subject) return { description, entries: shapes };
  return {
    description,
    entries: shapes.map((message) => ({ message, subject })),
    subject: { name: subject, widened: shapes },
  };
}
