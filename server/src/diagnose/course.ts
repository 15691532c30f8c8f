// How a run of messages went: whether it lasted, and whether it was still going where its log ends.
import type { Course } from '../catalogue/kind';
import type { Severity } from '../protocol/common';
import { spanOf } from '../util/intervals';
import { attemptsIn, endingSilence } from '../util/rhythm';
import type { LogEvent } from './incident';

/** A fault that goes on for this long is no blip, unless its entry says otherwise. */
export const LASTING_MS = 30_000;
/** Without times, this many messages show that a fault lasted. */
const LASTING_MESSAGES = 20;
/** Without times, a message among this many last records is at the end of its log. */
const LAST_RECORDS = 10;
/** Messages that make up this share of a log are what it was saved for. */
const PROMINENT_SHARE = 1 / 20;

/** `events` are in time order. They have ended once the log goes on for `quietMs`, and past their own rhythm. */
export function isOngoing(events: readonly LogEvent[], quietMs: number): boolean {
  const last = events[events.length - 1];
  if (events.some(({ match }) => match.isState)) return true;
  const { end } = spanOf(events);
  if (Number.isNaN(end)) return last.program.isAlone && last.record >= last.program.logRecords - LAST_RECORDS;
  // Start-up trouble is over once the program reports that it works.
  const { routineAt } = last.match.entry ?? {};
  if (routineAt && routineAt !== 'stop' && (last.program.lastWorked ?? NaN) > end) return false;
  const quiet = endingSilence(events, Math.min(quietMs, LASTING_MS));
  return !events.some(({ program }) => program.logEnd - end > quiet);
}

/** `best` is the message that stands for the rest. */
export function courseOf(events: readonly LogEvent[], best: LogEvent, quietMs: number): Course {
  const { start, end } = spanOf(events);
  const attempts = attemptsIn(events);
  const { lastsAfterMs = LASTING_MS } = best.match.entry ?? {};
  return {
    ongoing: isOngoing(events, quietMs),
    lasted:
      events.some(({ match }) => match.isState) ||
      (Number.isNaN(start) ? events.length >= LASTING_MESSAGES : end - start >= lastsAfterMs && attempts >= 3),
    attempts,
    prominent: events.length >= best.program.logRecords * PROMINENT_SHARE,
  };
}

/** A real fault counts at once. A brief one counts if it lasted, or if nothing in the log shows that it passed. */
export function severityOf({ match }: LogEvent, { ongoing, lasted, attempts, prominent }: Course): Severity {
  if (match.entry?.harm === 'real') return ongoing || lasted ? 'error' : 'warning';
  if (lasted) return ongoing ? 'error' : 'warning';
  return ongoing && (prominent || attempts >= 3) ? 'warning' : 'info';
}

/** A retry loop writes any number of lines, so a fault weighs more for its length and not for its lines. */
export function weightOf(events: readonly LogEvent[], weightOfKind: number): number {
  const { start, end } = spanOf(events);
  return weightOfKind * (1 + Math.log2(1 + ((end - start) / LASTING_MS || 0)) + Math.log10(events.length) / 10);
}
