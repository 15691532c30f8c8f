import type { Program } from '../../catalogue/kind';
import type { IncidentKind } from '../../catalogue/kinds';
import { hasTag, type Marker } from '../../catalogue/message';
import type { MessageMatch } from '../../observe/observations';
import type { ObservedLog } from '../../observe/observedLog';
import { byStart, IntervalIndex } from '../../util/intervals';
import { sorted } from '../../util/search';
import { inFileOrder, type LogEvent, type Ref, type Request, type RoutineReason } from '../incident';
import type { DiagnosisSettings } from '../settings';
import { factsOfEvent, userRoutineTest } from '../userRoutine';
import type { Activity } from './activity';
import type { AlignedLogs } from './alignedLogs';
import { excusesFor } from './excuses';
import { lifecycles, type Lifecycle } from './lifecycle';
import { LoggedEvent } from './loggedEvent';
import { joinWebhookCalls, type WebhookEvidence } from './webhookCalls';

/** All that the rules see of one run. They change none of it. */
export interface Evidence {
  /** The run's sources. The lists that are by log also have the logs of other runs. */
  run: readonly number[];
  logs: readonly ObservedLog[];
  /** By log. */
  components: string[][];
  /** Every request that left a timing, in order of their end. */
  requests: Request[];
  /** The same requests, by time. */
  requestIndex: IntervalIndex<Request>;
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
  { run, programs, activity, requests }: Pick<Evidence, 'run' | 'programs' | 'activity' | 'requests'>,
  settings: DiagnosisSettings,
): Evidence {
  const { logs, components, clocks, duplicates } = aligned;
  const byKind = new Map<IncidentKind | Marker, LogEvent[]>();
  const crashes: LogEvent[] = [];
  const excusable: LogEvent[] = [];
  const excuses = new Map<LogEvent, RoutineReason>();
  const isUserRoutine = userRoutineTest(settings.routineMessages);
  run.forEach((source) => {
    const log = logs[source];
    const { matches, matchedRecords } = log;
    const origins = programs[source].map((program) => ({ log, source, program }));
    for (let n = 0; n < matches.length; n++) {
      const match = matches[n];
      const { kind } = match;
      const record = matchedRecords[n];
      if (duplicates.has(source, record)) continue;
      const origin = origins[log.index.writer.get(record)];
      const { program } = origin;
      const time = match.isState ? program.logEnd : clocks[source](log.time(record));
      if (showsProgress(kind) && !(time < (program.lastWorked ?? NaN))) program.lastWorked = time;
      if (kind === 'process-working' || match.entry?.cause === 'unregistered') program.node ??= match.values.node;
      if (kind === 'process-working') continue;
      const event = new LoggedEvent(origin, record, time, match);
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
  const lifecycleOf = lifecycles(events, activity);
  excusesFor(excusable, events, lifecycleOf).forEach((reason, event) => excuses.set(event, reason));
  const excusedKinds = new Set<IncidentKind | Marker>();
  for (const { match } of excuses.keys()) excusedKinds.add(match.kind);
  for (const kind of excusedKinds)
    byKind.set(
      kind,
      events(kind).filter((event) => !excuses.has(event)),
    );
  return {
    run,
    logs,
    components,
    requests,
    requestIndex: new IntervalIndex(requests),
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
