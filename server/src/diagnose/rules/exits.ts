import { headlineOf } from '../../catalogue/headline';
import type { BurstDescription } from '../../catalogue/kind';
import { KINDS } from '../../catalogue/kinds';
import { hasTag } from '../../catalogue/message';
import { groupBy } from '../../util/collections';
import { burstsBy, byStart, IntervalIndex } from '../../util/intervals';
import { attemptsIn } from '../../util/rhythm';
import { howOften } from '../../util/wording';
import { isOngoing, LASTING_MS } from '../course';
import type { Draft } from '../draft';
import type { Evidence } from '../evidence/evidence';
import { firstAfter, lastBefore } from '../evidence/lifecycle';
import type { LogEvent } from '../incident';
import { burstIncident } from './messageBursts';
import type { Rule } from './rule';

/** A supervisor reports an exit within this of the process's last words. */
const SAME_EXIT_MS = 3000;
/** A process that ends this soon after its start failed at start-up. */
const START_UP_MS = 120_000;
/** A new run has lasted if its file goes on for this long without another exit. */
const RAN_MS = 10_000;

/** Processes that gave up or crashed, judged by whether they ran again. */
export const exits: Rule = {
  kinds: ['process-exit', 'panic'],
  phase: 'symptoms',
  detect: (evidence) => ({
    claims: [],
    incidents: (owned) => [
      ...exitIncidents(evidence),
      // One panic is logged by each handler that it passes through.
      ...burstsBy(evidence.events('panic').filter(owned), (event) => event.writer, KINDS.panic.burstGapMs).flatMap(
        (events) =>
          burstIncident(
            'panic',
            events,
            events.some(({ level }) => level === 'fatal') ? outcomeOf(events, evidence) : {},
          ),
      ),
    ],
  }),
};

function isFromSupervisor({ match }: LogEvent): boolean {
  return hasTag(match.entry, 'from-supervisor');
}

function nameOf({ match, program }: LogEvent): string | undefined {
  return match.values.program?.toLowerCase() ?? program.name;
}

/** One incident for each program and reason. A supervisor's report joins the exit that it is about. */
function exitIncidents(evidence: Evidence): Draft[] {
  const all = evidence.events('process-exit');
  const lastWords = new IntervalIndex(evidence.crashes.filter((event) => !isFromSupervisor(event)));
  const reports = groupBy(all.filter(isFromSupervisor), ({ start, program }) =>
    lastWords
      .touching(start - SAME_EXIT_MS, start + SAME_EXIT_MS)
      .findLast((words) => words.program.file === program.file),
  );
  const reasonOf = (event: LogEvent): string =>
    isFromSupervisor(event) ? '' : (event.match.entry?.cause ?? event.match.shape);
  const keyOf = (event: LogEvent): string =>
    `${event.program.file} ${nameOf(event) ?? event.writer} ${reasonOf(event)}`;
  const own = [...all.filter((event) => !isFromSupervisor(event)), ...(reports.get(undefined) ?? [])];
  return burstsBy(own, keyOf, KINDS['process-exit'].burstGapMs).flatMap((events) => {
    // A supervisor may report one exit twice: its signal first, and then its cause.
    const best = events.find(({ match }) => match.entry?.cause) ?? events[0];
    const counted = events.filter(({ match }) => match.entry === best.match.entry);
    const name = nameOf(best);
    const who = name ?? 'The process';
    const { pod } = best.program;
    return burstIncident(
      'process-exit',
      [...events, ...events.flatMap((event) => reports.get(event) ?? [])].sort(byStart),
      {
        best,
        title:
          (best.match.entry ? headlineOf(best, { who }) : `${who} exits: ${best.match.error?.summary}`) +
          howOften(counted),
        count: counted.length,
        cause: best.match.entry?.cause ?? best.match.error?.cause,
        subject:
          pod && events.every(({ program }) => program.pod === pod)
            ? { type: 'pod', name: pod }
            : name
              ? { type: 'process', name }
              : undefined,
        ...outcomeOf(events, evidence),
      },
    );
  });
}

/** `events` are the exits of one program, in time order. */
function outcomeOf(
  events: LogEvent[],
  { lifecycleOf }: Evidence,
): Pick<BurstDescription<LogEvent>, 'severity' | 'ongoing'> {
  const last = events[events.length - 1];
  const { program, match, start: time } = last;
  const { starts, startUpLines } = lifecycleOf(last);
  // minikube retries a step that failed, and says when it is done.
  if (program.isOneRun && (program.lastWorked ?? NaN) > time) return { severity: 'info', ongoing: false };
  const goesOnTo = isFromSupervisor(last) ? program.logEnd : program.isOneRun ? time : program.end;
  const nextStart = program.isOneRun ? program.nextRun?.start : firstAfter(startUpLines, time + 1)?.start;
  const ranAgain = nextStart === undefined ? goesOnTo - time >= LASTING_MS : program.logEnd - nextStart >= RAN_MS;
  const repeated = attemptsIn(events) > 1;
  if (!ranAgain || (repeated && isOngoing(events, RAN_MS))) return { severity: 'error', ongoing: true };

  const atStartUp = time - (lastBefore(starts, time)?.start ?? program.start) <= START_UP_MS;
  const isExpected = match.entry?.harm === 'brief' || match.error?.cause === 'canceled';
  return {
    severity: isExpected || (atStartUp && !repeated) ? 'info' : atStartUp ? 'warning' : 'error',
    ongoing: false,
  };
}
