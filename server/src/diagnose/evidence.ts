import type { IncidentKind, Marker } from '../catalogue/entry';
import { maskValues } from '../catalogue/shape';
import type { Level } from '../log/head';
import type { MessageMatch } from '../observe/observations';
import type { ObservedLog, Tally } from '../observe/observedLog';
import type { WebhookCall } from '../trace/attribute';
import { groupBy } from '../util/collections';
import { byStart, type Interval } from '../util/intervals';
import { sorted } from '../util/search';
import type { Clocks } from './clocks';
import { inFileOrder, type Ref, type Request } from './incident';
import type { RoutineReason } from './investigation';
import { excusedEvents, type Lifecycle } from './runs';
import type { DiagnosisSettings } from './settings';
import { Unexplained } from './unexplained';

/** A match placed on the investigation's clock. */
export interface LogEvent extends Ref, Interval {
  match: MessageMatch;
  level: Level;
  /** The same number for the records of one pod or section of one file. */
  writer: number;
}

/** All that the rules see. */
export interface Evidence {
  logs: readonly ObservedLog[];
  requests: Request[];
  /** The requests that called a webhook. */
  callers: Request[];
  unexplained: Unexplained;
  /** The webhook calls that a logged failure accounts for. */
  failedCalls: Set<WebhookCall>;
  /** By time, without the excused ones. */
  events(kind: IncidentKind | Marker): LogEvent[];
  /** Of the process that wrote an event. */
  lifecycleOf(event: LogEvent): Lifecycle;
  /** The time of each log's last record. */
  logEnds: number[];
  excused: ReadonlyMap<Ref, RoutineReason>;
  slowThresholdMs: number;
}

/** Tests a shape against the user's routine messages. Undefined when there are none. */
export function userRoutineTest(messages: string[]): ((shape: string) => boolean) | undefined {
  const parts = messages.map((message) => maskValues(message)).filter((part) => /\w/.test(part));
  return parts.length === 0 ? undefined : (shape) => parts.some((part) => shape.includes(part));
}

export function gatherEvidence(
  logs: readonly ObservedLog[],
  tallies: Tally[],
  clocks: Clocks,
  requests: Request[],
  settings: DiagnosisSettings,
): Evidence {
  const byKind = new Map<IncidentKind | Marker, LogEvent[]>();
  const excusable: LogEvent[] = [];
  const excuses = new Map<LogEvent, RoutineReason>();
  const isUserRoutine = userRoutineTest(settings.routineMessages);
  const failedServices = servicesOfFailedWebhooks(logs);
  logs.forEach((log, source) => {
    const { matches, matchedRecords } = log;
    for (let n = 0; n < matches.length; n++) {
      const match = matches[n];
      const kind = match.entry?.marker ?? match.entry?.kind ?? 'other-error';
      if (kind === 'service-allocated' && !failedServices.has(match.values.service)) continue;
      const record = matchedRecords[n];
      const writer = log.index.writer.get(record) * logs.length + source;
      const time = clocks[source](log.time(record));
      const event = { source, record, start: time, end: time, match, level: log.level(record), writer };
      const ofKind = byKind.get(kind);
      if (ofKind) ofKind.push(event);
      else byKind.set(kind, [event]);
      if (isUserRoutine?.(match.shape)) excuses.set(event, 'user');
      else if (mayBeExcused(event, matchedRecords[n + 1] === record ? matches[n + 1] : undefined))
        excusable.push(event);
    }
  });
  for (const events of byKind.values()) sorted(events, (a, b) => byStart(a, b) || inFileOrder(a, b));

  const lifecycleOf = lifecycles(byKind, (source) => clocks[source](tallies[source].start));
  for (const events of groupBy(excusable, (event) => event.writer).values()) {
    for (const event of excusedEvents(events, lifecycleOf(events[0]))) excuses.set(event, 'start-or-stop');
  }
  for (const kind of new Set([...excuses.keys()].map(({ match: { entry } }) => entry?.kind ?? 'other-error'))) {
    byKind.set(kind, byKind.get(kind)?.filter((event) => !excuses.has(event)) ?? []);
  }
  return {
    logs,
    requests,
    callers: requests.filter((request) => request.calls !== undefined),
    unexplained: new Unexplained(requests.filter((request) => request.duration >= settings.slowThresholdMs)),
    failedCalls: new Set(),
    events: (kind) => byKind.get(kind) ?? [],
    lifecycleOf,
    logEnds: tallies.map((tally, source) => clocks[source](tally.end)),
    excused: excuses,
    slowThresholdMs: settings.slowThresholdMs,
  };
}

/** Only their allocations are evidence of anything. */
function servicesOfFailedWebhooks(logs: readonly ObservedLog[]): Set<string | undefined> {
  const names = new Set<string>();
  for (const { matches } of logs) matches.forEach(({ failure }) => failure?.service && names.add(failure.service.name));
  return names;
}

/** A fatal record is never excused, nor is one that quotes a fault of etcd or a webhook. */
function mayBeExcused({ match, level }: LogEvent, quoted: MessageMatch | undefined): boolean {
  return (
    match.entry?.routineAt !== undefined && level !== 'fatal' && (!quoted || quoted.entry?.routineAt !== undefined)
  );
}

function lifecycles(
  byKind: Map<IncidentKind | Marker, LogEvent[]>,
  logStart: (source: number) => number,
): (event: LogEvent) => Lifecycle {
  const [starts, stops, serving, leading] = (
    ['process-start', 'process-stop', 'process-serving', 'lease-acquired'] as const
  ).map((marker) => groupBy(byKind.get(marker) ?? [], (event) => event.writer));
  return ({ writer, source }) => ({
    starts: starts.get(writer) ?? [],
    stops: stops.get(writer) ?? [],
    serving: serving.get(writer) ?? [],
    leading: leading.get(writer) ?? [],
    logStart: logStart(source),
  });
}
