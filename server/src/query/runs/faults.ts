// One problem can be several faults: a pod that lacks a Secret in one run may lack a permission in the next.
import type { IncidentKind } from '../../catalogue/kinds';
import { withoutNumbers } from '../../catalogue/shape';
import { partsOf } from '../../catalogue/subject';
import type { Incident, LogEvent } from '../../diagnose/incident';
import { isRace } from '../../diagnose/problemPhrases';
import { recurrenceKey } from '../../diagnose/recurring';

/** Kinds whose cause is broad, so that only the error says what is wrong. */
const TOLD_BY_ERROR = new Set<IncidentKind>(['pod-failed', 'node-unhealthy', 'not-ready', 'webhook-denied']);
/** The values of a message that say what failed, and are the same in any run. */
const TARGETS = ['container', 'volume', 'user', 'verb', 'resource'];
const MAX_EVENTS = 200;

/** An incident's fault, as keys that are equal in any run that has the same fault. */
export interface Fault {
  /** By its best record. */
  key: string;
  /** By any of its records, as another of them may be the best in another run. */
  aliases: string[];
  /** The containers, volumes and permissions that it is about. */
  targets: string[];
}

export function faultOf(incident: Incident): Fault {
  const { kind, cause, subject, event } = incident;
  const problem = recurrenceKey(incident);
  const events = incident.events.slice(0, MAX_EVENTS);
  const keyOf = (message: LogEvent | undefined): string =>
    [
      problem,
      cause,
      subject?.type === 'api' && subject.name,
      message && targetOf(message),
      message && TOLD_BY_ERROR.has(kind) && errorOf(message),
    ]
      .filter(Boolean)
      .join('\n');
  // An install race shows as one cause or another, by chance.
  const key = isRace({ incidents: [incident] }) ? `${problem}\nrace` : keyOf(event);
  const targets = [...new Set(events.map(targetOf))].filter(Boolean).map((target) => `${problem}\n\n${target}`);
  return { key, aliases: [...new Set([key, keyOf(event), ...events.map(keyOf)])], targets };
}

function targetOf({ match: { values } }: LogEvent): string {
  const named = TARGETS.flatMap((name) => values[name] ?? []);
  return withoutNumbers(named.join(' '));
}

function errorOf({ match: { error, subject } }: LogEvent): string {
  const reason = error?.reason ?? '';
  // A pod's generated name need not have a digit.
  return withoutNumbers(subject ? reason.replaceAll(partsOf(subject).name, '') : reason);
}
