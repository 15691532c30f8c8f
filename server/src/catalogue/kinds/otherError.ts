import { howOften } from '../../util/wording';
import { CALL_CAUSE_CODES } from '../callCauses';
import { headlineOf } from '../headline';
import { defineKind, type Course, type EventFacts, type IncidentFacts, type TitleFacts } from '../kind';
import { accompanies, CUT_OFF, ETCD_ERROR, ETCD_OUTAGE, RESTART_ELSEWHERE } from '../possibleCauses';
import { maskValues } from '../shape';
import { labelOf } from '../subject';

/** An unknown error is worth a warning from this many times, unless it was over in a moment. */
const REPEATED = 5;
/** A message that makes up this share of a log is its main content. */
const MAIN_SHARE = 1 / 4;

export default defineKind({
  id: 'other-error',
  label: 'other error',
  summary: 'Errors of no other kind that are not known to be harmless, grouped by their innermost cause.',
  meaning: 'Errors that belong to none of the other kinds.',
  harmless: 'Often, if they stop by themselves and nothing else went wrong at the time.',
  checks: [
    { purpose: 'Read the first of them: the innermost error, at the end of the message, is usually the cause.' },
  ],
  cannotProve: 'An error line alone does not show that any client was affected.',

  causeCodes: CALL_CAUSE_CODES,
  readsError: true,
  burstGapMs: 600_000,
  burstKey: (event) => `${event.writer} ${errorKey(event)}`,
  recursBy: ({ event }) => event && errorKey(event),
  describeBurst(events, course) {
    const { best } = course;
    const { entry, error, subject: named } = best.match;
    const subject = named && events.every(({ match }) => match.subject?.name === named.name) ? named : undefined;
    const isNotable = matters(events, course);
    return {
      title: titleOf,
      subject,
      cause: error?.cause,
      isIgnored: !entry && best.level !== 'error' && !isNotable,
      severity: entry?.harm === 'real' ? undefined : isNotable ? 'warning' : 'info',
      // An error with a known cause gives more to act on.
      weight: Math.log2(1 + events.length) * (entry?.harm === 'real' ? 10 : error?.cause ? 1 : 0.25),
    };
  },
  causedBy: {
    causes: [
      ...[ETCD_ERROR, ETCD_OUTAGE, RESTART_ELSEWHERE].map((possible) => ({
        ...possible,
        when: (cause: IncidentFacts, effect: IncidentFacts, isQuoted: () => boolean) =>
          (possible.when?.(cause, effect, isQuoted) ?? true) &&
          effect.event?.match.entry !== undefined &&
          cameAndWentWith(cause, effect),
      })),
      // Only an error that names no other server can follow from losing the apiserver.
      {
        ...CUT_OFF[0],
        when: (cause, effect) =>
          cause.event?.writer === effect.event?.writer && accompanies(cause, effect) && isAboutApiserver(cause, effect),
      },
    ],
    lagMs: 250,
  },
});

function titleOf({ event, events, ownSubject: subject }: TitleFacts): string {
  const best = event ?? events[0];
  const { entry, error } = best.match;
  const isUnexplained = !entry && !error?.cause;
  const what = !entry
    ? error?.summary
    : entry.headline || isSpecific(best)
      ? headlineOf(best, {})
      : `${entry.title}: ${error?.reason}`;
  const who = subject ? labelOf(subject) : best.program.isAlone ? undefined : best.program.name;
  return (
    [who, isUnexplained && (who ? 'unexplained error' : 'Unexplained error'), what].filter(Boolean).join(': ') +
    howOften(events)
  );
}

function matters(events: EventFacts[], { ongoing, lasted, attempts, prominent }: Course): boolean {
  const [{ match, level, program }] = events;
  const hasCause = match.error?.cause !== undefined && match.error.cause !== 'not-found';
  // Most failures that a program logs at Info are ones that it can live with.
  if (level === 'info' && !match.entry)
    return ongoing && attempts >= 3 && events.length >= program.logRecords * MAIN_SHARE;
  // Programs repeat harmless warnings for ever, so it takes more for one to count.
  if (level === 'warning' && !match.entry && !hasCause) return ongoing && prominent;
  if (lasted && events.length >= REPEATED) return true;
  // A cancelled call is the caller's own doing, so only many of them mean something.
  if (match.error?.cause === 'canceled') return false;
  return ongoing && (prominent || attempts >= (hasCause ? 3 : REPEATED));
}

/** Whether the entry says what went wrong. Other entries only name the operation that failed. */
function isSpecific({ match: { entry } }: EventFacts): boolean {
  return entry !== undefined && (entry.quotable !== undefined || entry.harm === 'real');
}

/** Groups specific errors by their entry, failed calls by the server and the cause, and the rest by their masked text. */
function errorKey(event: EventFacts): string {
  const { entry, error } = event.match;
  if (entry && (isSpecific(event) || (entry.headline && !entry.general))) return entry.id;
  if (error?.target) return `${error.cause} ${error.target}`;
  return maskValues(error?.summary ?? '')
    .replace(/\*[\w.]+|\([^\s()]*\)/g, '')
    .slice(0, 100);
}

/** Whether errors began during a fault, ended within 10 s of it and lasted under two minutes. */
function cameAndWentWith(cause: IncidentFacts, effect: IncidentFacts): boolean {
  return effect.start >= cause.start && effect.end - cause.end < 10_000 && effect.end - effect.start < 120_000;
}

function isAboutApiserver({ subject }: IncidentFacts, { event }: IncidentFacts): boolean {
  const target = event?.match.error?.target;
  return target ? target === subject?.name : event?.match.entry?.general === true;
}
