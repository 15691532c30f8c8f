import { KINDS } from '../catalogue/kinds';
import { spanOf } from '../util/intervals';
import { sorted } from '../util/search';
import { inFileOrder, sameRef, type Incident, type LogEvent, type Ref, type Request } from './incident';

const NONE: never[] = [];

type RequiredFields = 'kind' | 'severity' | 'count' | 'weight' | 'best';
type OptionalFields =
  | 'why'
  | 'start'
  | 'end'
  | 'confidence'
  | 'subject'
  | 'ongoing'
  | 'cause'
  | 'failurePolicy'
  | 'service'
  | 'values'
  | 'findings';

/** An incident as its rule sees it, before it is related to the others and ranked. */
export interface Draft extends Pick<Incident, RequiredFields | OptionalFields | 'event' | 'events'> {
  /** A function is called when the title is first read, which for most incidents of a large log is never. */
  readonly title: string | ((incident: Incident) => string);
  readonly requests: readonly Request[];
  /** A message that is known to have led to this incident. The incident that has the message becomes its cause. */
  readonly follows: LogEvent | undefined;
}

/** Fills in what a rule leaves out. The times are those of the events and requests; the subject is that of `best`. */
export function draftOf(
  given: Pick<Draft, RequiredFields | 'title'> &
    Partial<Pick<Draft, OptionalFields | 'events' | 'requests' | 'follows'>>,
): Draft {
  const { kind, best, events = NONE, requests = NONE } = given;
  const event = 'match' in best ? best : undefined;
  const span = spanOf(events.length === 0 ? requests : requests.length === 0 ? events : [...events, ...requests]);
  return {
    kind,
    severity: given.severity,
    title: given.title,
    why: given.why,
    start: given.start ?? span.start,
    end: given.end ?? span.end,
    count: given.count,
    weight: given.weight,
    confidence: given.confidence ?? 'certain',
    subject: given.subject ?? (event && KINDS[kind].subject?.(event)),
    ongoing: given.ongoing,
    cause: given.cause,
    failurePolicy: given.failurePolicy,
    service: given.service,
    values: given.values,
    follows: given.follows,
    best,
    event,
    // Sharing one empty list saves memory.
    events: events.length > 0 ? events : NONE,
    requests: requests.length > 0 ? requests : NONE,
    findings: given.findings?.length ? given.findings : NONE,
  };
}

/** Every record of an incident, once, by log and then in file order. */
export function membersOf({ events, requests }: Draft): Ref[] {
  const parts: Ref[] = [...events, ...requests];
  for (const request of requests) if (request.others) parts.push(...request.others);
  sorted(parts, inFileOrder);
  const isRepeat = (member: Ref, n: number): boolean => n > 0 && sameRef(member, parts[n - 1]);
  return parts.some(isRepeat) ? parts.filter((member, n) => !isRepeat(member, n)) : parts;
}
