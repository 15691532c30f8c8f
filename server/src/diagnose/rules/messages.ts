// The kinds that need no more than their messages, grouped.
import type { IncidentKind } from '../../catalogue/entry';
import type { Severity } from '../../protocol/common';
import { groupBy } from '../../util/collections';
import { burstsBy, IntervalIndex } from '../../util/intervals';
import { incidentFrom } from '../draft';
import type { Evidence, LogEvent } from '../evidence';
import type { Incident } from '../incident';
import { howOften } from '../phrases';

/** What is harmless in passing is worth a warning from this many times. */
const REPEATED = 5;
/** Probes and retries come round about once a minute for as long as the fault lasts. */
const RETRY_QUIET_MS = 150_000;
/** The handlers that a panic passes through log it within this of each other. */
const SAME_PANIC_MS = 250;

export function apiserviceUnavailable(evidence: Evidence): Incident[] {
  return burstsBy(
    evidence.events('apiservice-unavailable'),
    (event) => event.match.values.apiservice,
    RETRY_QUIET_MS,
  ).map((events) => {
    const name = events[0].match.values.apiservice;
    const title = name ? `Aggregated API ${name} is unavailable` : titleOf(events[0]);
    return messageIncident('apiservice-unavailable', events, title, events.length > 1 ? 'warning' : 'info');
  });
}

export function authFailure(evidence: Evidence): Incident[] {
  return burstsBy(evidence.events('auth-failure'), (event) => event.match.entry, RETRY_QUIET_MS).map((events) =>
    messageIncident('auth-failure', events, titleOf(events[0]), severityOf(events)),
  );
}

export function panic(evidence: Evidence): Incident[] {
  const aborts = new IntervalIndex(
    evidence.events('request-timeout').filter((event) => event.match.entry?.id === 'handler-aborted'),
  );
  // A timed-out response is cut off by a deliberate panic, and the line that names its request does not say so.
  const isDeliberate = ({ match, start, writer }: LogEvent): boolean =>
    match.gist.includes("panic'd") &&
    aborts.touching(start - SAME_PANIC_MS, start + SAME_PANIC_MS).some((abort) => abort.writer === writer);
  const panics = evidence.events('panic').filter((event) => !isDeliberate(event));
  // One panic is logged by each handler that it passes through.
  return burstsBy(panics, (event) => event.writer).map((events) => {
    const title = `${titleOf(events[0])}: ${events[0].match.gist}`;
    return Object.assign(messageIncident('panic', events, title, 'error'), { weight: 100 });
  });
}

/** A known error is one thing whichever resource it is about. Of a wrapper, only the shape says what is inside. */
function speaksForItself({ match: { entry }, level }: LogEvent): boolean {
  return entry !== undefined && level !== 'fatal' && (entry.quotable || entry.harm === 'real');
}

/** The same for the records of one `other-error`. */
export function errorKey(event: LogEvent): string {
  const { entry, shape } = event.match;
  return entry && speaksForItself(event) ? entry.id : shape.replace(/\*[\w.]+|\([^\s()]*\)/g, '').slice(0, 100);
}

export function otherError(evidence: Evidence): Incident[] {
  return [...groupBy(evidence.events('other-error'), errorKey).values()].map((events) => {
    const { entry, gist } = events[0].match;
    const isFatal = events.some((event) => event.level === 'fatal');
    const lead = isFatal ? 'Fatal error' : (entry?.title ?? 'Unexplained error');
    const title = !isFatal && speaksForItself(events[0]) ? lead : `${lead}: ${gist}`;
    const incident = messageIncident('other-error', events, title, isFatal ? 'error' : severityOf(events));
    return isFatal ? Object.assign(incident, { weight: 80 }) : incident;
  });
}

function titleOf(event: LogEvent): string {
  return event.match.entry?.title ?? event.match.gist;
}

function severityOf(events: LogEvent[]): Severity {
  return events[0].match.entry?.harm === 'real' ? 'error' : events.length >= REPEATED ? 'warning' : 'info';
}

function messageIncident(kind: IncidentKind, events: LogEvent[], title: string, severity: Severity): Incident {
  // A retry loop writes any number of lines, so their number counts for little.
  const weight = Math.log2(1 + events.length) / (kind === 'other-error' ? 4 : 1);
  return incidentFrom({
    kind,
    severity,
    title: title + howOften(events),
    count: events.length,
    weight,
    best: events[0],
    events,
  });
}
