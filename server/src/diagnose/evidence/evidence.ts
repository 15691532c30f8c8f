import type { Program } from '../../catalogue/kind';
import type { IncidentKind } from '../../catalogue/kinds';
import { hasTag, type Marker } from '../../catalogue/message';
import type { MessageMatch } from '../../observe/observations';
import type { ObservedLog } from '../../observe/observedLog';
import { byStart } from '../../util/intervals';
import { sorted } from '../../util/search';
import { inFileOrder, type LogEvent, type Ref, type Request, type RoutineReason } from '../incident';
import type { DiagnosisSettings } from '../settings';
import { factsOfEvent, userRoutineTest } from '../userRoutine';
import { activityOf, type Activity } from './activity';
import type { AlignedLogs } from './alignedLogs';
import { excusesFor } from './excuses';
import { lifecycles, type Lifecycle } from './lifecycle';
import { joinWebhookCalls, type WebhookEvidence } from './webhookCalls';

/** All that the rules see. They change none of it. */
export interface Evidence {
  logs: readonly ObservedLog[];
  /** By log. */
  components: string[][];
  /** Every request that left a timing, in order of their end. */
  requests: Request[];
  /** The slow ones, without those that a rule of an earlier phase has claimed. */
  slowRequests: Request[];
  webhooks: WebhookEvidence;
  /** In time order, without those that are routine or that a rule of an earlier phase has claimed. */
  events: (kind: IncidentKind | Marker) => LogEvent[];
  /** The messages that end a process, in time order and without the routine ones. */
  crashes: LogEvent[];
  /** When the process that wrote an event started and stopped. */
  lifecycleOf: (event: LogEvent) => Lifecycle;
  /** By log, and then by writer. */
  programs: Program[][];
  activity: Activity;
  /** The messages that would be evidence, but are routine here. */
  excused: ReadonlyMap<Ref, RoutineReason>;
  slowThresholdMs: number;
}

export function gatherEvidence(
  aligned: AlignedLogs,
  programs: Program[][],
  requests: Request[],
  settings: DiagnosisSettings,
): Evidence {
  const { logs, components, clocks, duplicates } = aligned;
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
      const { kind } = match;
      if (kind === 'service-allocated' && !failedServices.has(match.values.service)) continue;
      const record = matchedRecords[n];
      if (duplicates.has(source, record)) continue;
      const program = programs[source][log.index.writer.get(record)];
      const time = match.isState ? program.logEnd : clocks[source](log.time(record));
      if (showsProgress(kind) && !(time < (program.lastWorked ?? NaN))) program.lastWorked = time;
      if (kind === 'process-working' || match.entry?.cause === 'unregistered') program.node ??= match.values.node;
      if (kind === 'process-working') continue;
      const { writer } = program;
      const event = { source, record, start: time, end: time, match, level: log.level(record), writer, program };
      const ofKind = byKind.get(kind);
      if (ofKind) ofKind.push(event);
      else byKind.set(kind, [event]);
      if (endsProcess(event)) crashes.push(event);
      if (isUserRoutine?.(factsOfEvent(event))) excuses.set(event, 'user');
      else if (mayBeExcused(event, matchedRecords[n + 1] === record ? matches[n + 1] : undefined))
        excusable.push(event);
    }
  });
  for (const events of [...byKind.values(), excusable, crashes])
    sorted(events, (a, b) => byStart(a, b) || inFileOrder(a, b));

  const events = (kind: IncidentKind | Marker): LogEvent[] => byKind.get(kind) ?? [];
  const activity = activityOf(aligned, programs);
  const lifecycleOf = lifecycles(events, activity);
  excusesFor(excusable, events, lifecycleOf).forEach((reason, event) => excuses.set(event, reason));
  for (const kind of new Set([...excuses.keys()].map(({ match }) => match.kind))) {
    byKind.set(kind, byKind.get(kind)?.filter((event) => !excuses.has(event)) ?? []);
  }
  return {
    logs,
    components,
    requests,
    slowRequests: requests.filter((request) => request.duration >= settings.slowThresholdMs),
    webhooks: joinWebhookCalls(requests, byKind.get('webhook-failed') ?? [], settings.slowThresholdMs),
    events,
    crashes: crashes.filter((event) => !excuses.has(event)),
    lifecycleOf,
    programs,
    activity,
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

function endsProcess({ match: { kind, entry }, level }: LogEvent): boolean {
  return kind === 'process-exit' || (kind === 'panic' && level === 'fatal') || hasTag(entry, 'exits');
}

function showsProgress(kind: IncidentKind | Marker): boolean {
  return kind === 'process-working' || kind === 'process-ready';
}

/** A fatal record is never excused, nor is one that quotes a fault of etcd or a webhook. */
function mayBeExcused({ match: { entry, isState }, level }: LogEvent, quoted: MessageMatch | undefined): boolean {
  const hasExcuse = entry?.routineAt !== undefined || entry?.routineForMs !== undefined || entry?.kind === 'pod-failed';
  return hasExcuse && !isState && level !== 'fatal' && (!quoted || quoted.entry?.routineAt !== undefined);
}
