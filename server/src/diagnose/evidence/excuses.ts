// Some errors are expected while a process starts or stops, or while a pod is deleted. Each excuse needs a line that
// shows the occasion, and expires.
import { DEFAULT_BURST_GAP_MS } from '../../catalogue/kind';
import { KINDS } from '../../catalogue/kinds';
import type { Marker } from '../../catalogue/message';
import { partsOf } from '../../catalogue/subject';
import { groupBy } from '../../util/collections';
import { byStart, spanOf } from '../../util/intervals';
import { attemptsIn, endingSilence, rhythmicBursts } from '../../util/rhythm';
import { firstIndex } from '../../util/search';
import { isOngoing } from '../course';
import type { LogEvent, RoutineReason } from '../incident';
import { firstAfter, lastBefore, LEAD_MS, leadAt, stopOfRunAt, type Lifecycle } from './lifecycle';

/** How long start-up and shutdown may take. */
const SETTLING_MS = 60_000;
/** Storage calls that were under way when serving began may still fail for this long. */
const SERVING_GRACE_MS = 1000;
/** Start-up noise has ended once the log goes on for this long without it. */
const QUIET_MS = 5000;
/** A message that is routine in passing must come this often, and with no longer pauses, to count as lasting. */
const STEADY = { attempts: 5, gapMs: 45_000 };
/** A pod's probes and mounts may fail for this long after it is deleted. */
const POD_STOP_MS = 120_000;

/** When the control plane in the same logs started and stopped. */
interface ControlPlane {
  starts: LogEvent[];
  stops: LogEvent[];
}

/** Those of `candidates` that are routine, each with its reason. */
export function excusesFor(
  candidates: LogEvent[],
  events: (marker: Marker) => LogEvent[],
  lifecycleOf: (event: LogEvent) => Lifecycle,
): Map<LogEvent, RoutineReason> {
  const excuses = new Map<LogEvent, RoutineReason>();
  const isControlPlane = ({ program }: LogEvent): boolean => /apiserver|etcd/.test(program.name ?? '');
  const controlPlane = {
    starts: [...events('process-start'), ...events('process-serving')].filter(isControlPlane).sort(byStart),
    stops: events('process-stop').filter(isControlPlane),
  };
  for (const ofWriter of groupBy(candidates, (event) => event.writer).values()) {
    const life = lifecycleOf(ofWriter[0]);
    for (const [entry, alike] of groupBy(ofWriter, (event) => event.match.entry)) {
      if (entry?.routineForMs)
        for (const ofSubject of groupBy(alike, subjectNameOf).values())
          for (const event of passing(ofSubject, entry.routineForMs)) excuses.set(event, 'brief');
      if (entry?.routineAt)
        for (const burst of noiseBursts(alike, life))
          for (const event of atStartOrStop(burst, life, controlPlane)) excuses.set(event, 'start-or-stop');
    }
  }
  for (const event of ofDeletedPods(candidates, events)) excuses.set(event, 'pod-deleted');
  return excuses;
}

function subjectNameOf(event: LogEvent): string | undefined {
  const kind = event.match.entry?.kind;
  return kind && KINDS[kind].subject?.(event)?.name;
}

function passing(events: LogEvent[], routineForMs: number): LogEvent[] {
  // What is routine for many minutes may be retried at a slow pace.
  const gapMs = Math.max(STEADY.gapMs, routineForMs / 5);
  return rhythmicBursts(events, Math.min(gapMs, routineForMs))
    .filter((burst) => {
      const { start, end } = spanOf(burst);
      const isSteady = attemptsIn(burst) >= Math.max(STEADY.attempts, (end - start) / (2 * gapMs));
      return !(end - start > routineForMs && isSteady);
    })
    .flat();
}

/** `events` are one writer's, and of one entry. */
function noiseBursts(events: LogEvent[], life: Lifecycle): LogEvent[][] {
  return splitAtRestarts(events, life).flatMap((part) => rhythmicBursts(part, DEFAULT_BURST_GAP_MS));
}

function atStartOrStop(burst: LogEvent[], life: Lifecycle, controlPlane: ControlPlane): LogEvent[] {
  // A burst that continues after start-up is a fault from its first message.
  const { start, end } = spanOf(burst);
  const length = end - start;
  const starting = (event: LogEvent): boolean => isStarting(event, life, controlPlane);
  const lasts = length > startUpMsOf(burst[0]) || (length > LEAD_MS * 10 && !starting(burst[burst.length - 1]));
  const passed = !lasts && (endsAtServing(burst[0]) || !isOngoing(burst, QUIET_MS));
  return burst.filter(
    (event) => isStopping(event, life) || stopsWith(controlPlane, event) || (passed && starting(event)),
  );
}

/** Each start makes its own noise. Noise that went on until its run ended is one fault with that of the next run. */
function splitAtRestarts(events: LogEvent[], life: Lifecycle): LogEvent[][] {
  const { starts, endOfRunBefore, addressOf } = life;
  const runs = groupBy(events, ({ start }) => lastBefore(starts, start + leadAt(start, life)));
  const parts: LogEvent[][] = [];
  let hasEnded = true;
  for (const [start, run] of runs) {
    if (hasEnded) parts.push(run);
    else for (const event of run) parts[parts.length - 1].push(event);
    const { end } = spanOf(run);
    const restart = firstAfter(starts, end + leadAt(end, life));
    const next = start && firstAfter(starts, start.start + 1);
    const isReplicaNext = next !== undefined && start !== undefined && addressOf(next) !== addressOf(start);
    hasEnded = isReplicaNext || (restart !== undefined && endOfRunBefore(restart) - end > endingSilence(run, QUIET_MS));
  }
  return parts;
}

function startUpMsOf({ match }: LogEvent): number {
  return match.entry?.startUpMs ?? SETTLING_MS;
}

function endsAtServing({ match: { entry } }: LogEvent): boolean {
  return entry?.kind !== undefined && KINDS[entry.kind].startUpEndsAt === 'process-serving';
}

function isStopping(event: LogEvent, life: Lifecycle): boolean {
  const early = event.match.entry?.cause === 'unreachable' ? LEAD_MS : 0;
  const stop = stopOfRunAt(event.start, life, early);
  return stop !== undefined && !(event.start - stop.start > SETTLING_MS);
}

/** A whole machine was stopped in order: the control plane said so, and this program ended with it and ran again. */
function stopsWith({ stops }: ControlPlane, { start, program }: LogEvent): boolean {
  const stop = program.nextRun && lastBefore(stops, start + LEAD_MS);
  return stop !== undefined && program.end - stop.start <= SETTLING_MS;
}

function isStarting(event: LogEvent, life: Lifecycle, controlPlane: ControlPlane): boolean {
  const {
    start: time,
    match: { entry },
  } = event;
  if (entry?.routineAt === 'stop') return false;
  const recent = (lines: LogEvent[], lead: number): number | undefined => {
    const start = lastBefore(lines, time + lead)?.start;
    return start !== undefined && time - start <= startUpMsOf(event) ? start : undefined;
  };
  if (endsAtServing(event)) {
    // etcd errors and request timeouts cannot come before the start line.
    // They are faults once the process serves, or if it never does.
    const start = recent(life.starts, 0) ?? NaN;
    const serving = firstAfter(life.serving, start)?.start ?? NaN;
    const restarted = firstAfter(life.starts, start + LEAD_MS)?.start ?? Infinity;
    return serving - start <= SETTLING_MS && serving < restarted && time <= serving + SERVING_GRACE_MS;
  }
  const lead = leadAt(time, life);
  const start =
    recent(life.starts, lead) ??
    recent(life.startUpLines, lead) ??
    // Clients start with the control plane, and fail until it is up.
    (entry?.routineAt === 'cluster-start' ? recentStartOfOther(controlPlane, event) : undefined);
  if (start === undefined) return false;
  const endsAt = entry?.kind && KINDS[entry.kind].startUpEndsAt;
  return !endsAt || time < (firstAfter(life.ready, start)?.start ?? Infinity);
}

/** The writer's own starts are in its lifecycle, and excuse less. */
function recentStartOfOther({ starts }: ControlPlane, event: LogEvent): number | undefined {
  const past = firstIndex(starts.length, (n) => starts[n].start > event.start + 5 * LEAD_MS);
  for (let n = past - 1; n >= 0 && event.start - starts[n].start <= startUpMsOf(event); n--)
    if (starts[n].writer !== event.writer) return starts[n].start;
  return undefined;
}

/** What fails in a pod that is shutting down is no fault, unless the pod cannot be stopped. */
function ofDeletedPods(candidates: LogEvent[], events: (marker: Marker) => LogEvent[]): LogEvent[] {
  const nameOf = ({ match: { subject } }: LogEvent): string | undefined => subject && partsOf(subject).name;
  const [deleted, added] = [groupBy(events('pod-deleted'), nameOf), groupBy(events('pod-added'), nameOf)];
  return candidates.filter((event) => {
    if (event.match.entry?.kind !== 'pod-failed' || !event.match.subject) return false;
    const deletion = lastBefore(deleted.get(nameOf(event)) ?? [], event.start);
    if (!deletion || event.start - deletion.start > POD_STOP_MS || event.match.entry.cause === 'stop') return false;
    // A StatefulSet's next pod has the same name.
    return !((lastBefore(added.get(nameOf(event)) ?? [], event.start)?.start ?? NaN) >= deletion.start);
  });
}
