import { howOften } from '../../util/wording';
import { READYZ } from '../checks';
import { defineKind, type EventFacts, type IncidentFacts } from '../kind';
import { ETCD_ERROR, ETCD_OUTAGE, RESTART_ELSEWHERE } from '../possibleCauses';

export default defineKind({
  id: 'other-error',
  label: 'other error',
  summary: 'Errors of no other kind that are not known to be harmless, grouped by message shape.',
  meaning: 'Errors that belong to none of the other kinds.',
  harmless: 'Often, if they stop by themselves and nothing else went wrong at the time.',
  checks: [
    { purpose: 'Read the first of them: the innermost error, at the end of the message, is usually the cause.' },
    READYZ,
  ],
  cannotProve: 'An error line alone does not show that any client was affected.',

  keepsGist: true,
  burstGapMs: Infinity,
  burstKey: errorKey,
  recursBy: ({ event }) => event && errorKey(event),
  describeBurst(events) {
    const { entry, gist } = events[0].match;
    if (events.some((event) => event.level === 'fatal'))
      return { title: `Fatal error: ${gist}${howOften(events)}`, severity: 'error', weight: 80 };
    const known = entry?.title ?? 'Unexplained error';
    return {
      title: (isSpecific(events[0]) ? known : `${known}: ${gist}`) + howOften(events),
      weight: Math.log2(1 + events.length) / 4,
    };
  },
  causedBy: {
    causes: [ETCD_ERROR, ETCD_OUTAGE, RESTART_ELSEWHERE],
    lagMs: 250,
    when: (cause, effect) => effect.event?.match.entry !== undefined && cameAndWentWith(cause, effect),
  },
});

/** Whether the entry says what went wrong. Other entries only name the operation that failed. */
function isSpecific({ match: { entry }, level }: EventFacts): boolean {
  return entry !== undefined && level !== 'fatal' && (entry.quotable !== undefined || entry.harm === 'real');
}

/** Groups specific errors by their entry, and the rest by their masked text without Go types and parentheses. */
function errorKey(event: EventFacts): string {
  const { entry, shape } = event.match;
  return entry && isSpecific(event) ? entry.id : shape.replace(/\*[\w.]+|\([^\s()]*\)/g, '').slice(0, 100);
}

/** Whether errors began during a fault, ended within 10 s of it and lasted under two minutes. */
function cameAndWentWith(cause: IncidentFacts, effect: IncidentFacts): boolean {
  return effect.start >= cause.start && effect.end - cause.end < 10_000 && effect.end - effect.start < 120_000;
}
