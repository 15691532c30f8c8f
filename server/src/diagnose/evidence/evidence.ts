import type { IncidentKind } from '../../catalogue/kinds';
import { hasTag, type Marker } from '../../catalogue/message';
import { maskValues } from '../../catalogue/shape';
import type { MessageMatch } from '../../observe/observations';
import type { ObservedLog, Tally } from '../../observe/observedLog';
import { groupBy } from '../../util/collections';
import { byStart } from '../../util/intervals';
import { sorted } from '../../util/search';
import { inFileOrder, type LogEvent, type Ref, type Request, type RoutineReason } from '../incident';
import type { DiagnosisSettings } from '../settings';
import type { Clocks } from './clocks';
import { excusedEvents, type Lifecycle } from './lifecycle';
import { joinWebhookCalls, type WebhookEvidence } from './webhookCalls';

/** All that the rules see. They change none of it. */
export interface Evidence {
  logs: readonly ObservedLog[];
  /** Every request that left a timing, in order of their end. */
  requests: Request[];
  /** The slow ones, without those that a rule of an earlier phase has claimed. */
  slowRequests: Request[];
  webhooks: WebhookEvidence;
  /** In time order, without those that are routine or that a rule of an earlier phase has claimed. */
  events: (kind: IncidentKind | Marker) => LogEvent[];
  /** The messages that end a process, without the routine ones. */
  crashes: LogEvent[];
  /** When the process that wrote an event started and stopped. */
  lifecycleOf: (event: LogEvent) => Lifecycle;
  /** The time of each log's last record. */
  logEnds: number[];
  /** The messages that would be evidence, but are routine here. */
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
  const crashes: LogEvent[] = [];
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
      if (endsProcess(event)) crashes.push(event);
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
    slowRequests: requests.filter((request) => request.duration >= settings.slowThresholdMs),
    webhooks: joinWebhookCalls(requests, byKind.get('webhook-failed') ?? [], settings.slowThresholdMs),
    events: (kind) => byKind.get(kind) ?? [],
    crashes: crashes.filter((event) => !excuses.has(event)),
    lifecycleOf,
    logEnds: tallies.map((tally, source) => clocks[source](tally.end)),
    excused: excuses,
    slowThresholdMs: settings.slowThresholdMs,
  };
}

/** The creation of a Service is evidence only if a call to it failed. Leaving out the rest saves time. */
function servicesOfFailedWebhooks(logs: readonly ObservedLog[]): Set<string | undefined> {
  const names = new Set<string>();
  for (const { matches } of logs) matches.forEach(({ failure }) => failure?.service && names.add(failure.service.name));
  return names;
}

function endsProcess({ match: { entry }, level }: LogEvent): boolean {
  return (level === 'fatal' || hasTag(entry, 'exits')) && !entry?.marker;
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
