import type { IncidentKind } from '../catalogue/entry';
import type { Tally } from '../observe/observedLog';
import type { Severity } from '../protocol/common';
import { sumBy } from '../util/collections';
import { formatClock, formatCount, listOf, plural } from '../util/wording';
import { rootCauseOf } from './causes';
import type { Incident, Note } from './incident';
import { recurrenceKey, recurringIncidents, type Recurring } from './recurring';

export interface Verdict {
  /** One or two sentences. */
  text: string;
  /** A few words, for a status bar. */
  short: string;
  /** Of the worst incident; undefined when there is none. */
  severity: Severity | undefined;
  /** The incident that the text leads with, if it leads with one. */
  lead?: Incident;
}

const times = ({ incidents }: Recurring, noun: string): string => plural(incidents.length, noun);

/** A recurring trouble in a few words, without its webhook. */
const PHRASES: Record<IncidentKind, (trouble: Recurring) => string> = {
  'etcd-slow': (trouble) => times(trouble, 'etcd stall'),
  'etcd-error': ({ count, worst }) => `${plural(count, 'etcd error')}${worst.cause ? ` (${worst.cause})` : ''}`,
  'webhook-slow': ({ count }) => plural(count, 'slow webhook call'),
  'webhook-failed': ({ count }) => plural(count, 'failed webhook call'),
  'webhook-denied': ({ count }) => plural(count, 'webhook denial'),
  'slow-response': ({ count }) => plural(count, 'slow response'),
  'slow-request': ({ count }) => plural(count, 'slow request'),
  'request-timeout': ({ count }) => plural(count, 'aborted request'),
  'leader-election': ({ worst, count }) =>
    worst.cause === 'lost' ? 'lost leadership' : plural(count, 'failed lease renewal'),
  throttling: ({ worst }) => `${worst.cause} throttling`,
  'apiservice-unavailable': () => 'an unavailable aggregated API',
  'auth-failure': ({ count }) => plural(count, 'auth failure'),
  panic: (trouble) => times(trouble, 'panic'),
  restart: (trouble) => times(trouble, 'restart'),
  'other-error': ({ count }) => plural(count, 'other error'),
};

const RACE = 'likely an install-order race';

/** A trouble in a few words: `16 failed calls to webhook x`. */
export function phraseOf(trouble: Recurring): string {
  const { kind, webhook } = trouble.worst;
  const phrase = PHRASES[kind](trouble);
  if (!webhook) return phrase;
  return `${phrase.replace('webhook ', '')} ${kind === 'webhook-denied' ? 'by' : 'to'} webhook ${webhook}${isRace(trouble) ? ` (${RACE})` : ''}`;
}

function isRace({ incidents }: Recurring): boolean {
  return incidents.every((incident) => incident.findings.some((finding) => finding.code === 'install-race'));
}

/** Unexplained errors of every shape make one phrase. */
function phrasesOf(troubles: Recurring[]): string[] {
  const isOther = (trouble: Recurring): boolean => trouble.worst.kind === 'other-error';
  const others = troubles.filter(isOther);
  const count = sumBy(others, (trouble) => trouble.count);
  return troubles
    .filter((trouble) => !isOther(trouble) || trouble === others[0])
    .map((trouble) => phraseOf(isOther(trouble) ? { ...trouble, count } : trouble));
}

/** Leads with the cause that did most harm, not with what has most lines. `incidents` are worst first. */
export function verdictOn(incidents: Incident[], notes: Note[], tallies: Tally[]): Verdict {
  const severity = incidents.at(0)?.severity;
  const isBlind = notes.some((note) => note.code === 'traces-not-logged');
  if (severity === undefined || severity === 'info') return { ...allClear(incidents, tallies, isBlind), severity };

  const effects = incidents.filter((incident) => incident.causedBy && incident.severity !== 'info');
  const causes = new Set(effects.map(rootCauseOf));
  const troubles = recurringIncidents(
    incidents.filter((incident) => !incident.causedBy && (incident.severity !== 'info' || causes.has(incident))),
  );
  // A cause ranks as high as the worst thing that it led to.
  const leading = recurrenceKey(
    troubles[0].worst.severity === severity ? troubles[0].worst : rootCauseOf(incidents[0]),
  );
  const lead = troubles.find((trouble) => recurrenceKey(trouble.worst) === leading) ?? troubles[0];
  const rest = phrasesOf(troubles.filter((trouble) => trouble !== lead));
  const first = leadSentence(
    lead,
    effects.filter((effect) => recurrenceKey(rootCauseOf(effect)) === leading),
  );
  const short = (lead.worst.kind === 'other-error' && lead.worst.entry?.title) || PHRASES[lead.worst.kind](lead);
  return {
    text: `${first} ${secondSentence(rest, isBlind)}`.trim(),
    short: rest.length > 0 ? `${short}, +${rest.length} more` : short,
    severity,
    lead: lead.worst,
  };
}

function allClear(minor: Incident[], tallies: Tally[], isBlind: boolean): Pick<Verdict, 'text' | 'short'> {
  const records = sumBy(tallies, (tally) => tally.records);
  const only = minor.length > 0 ? `, only ${listOf(phrasesOf(recurringIncidents(minor)))}` : '';
  const found = `that matter in ${plural(records, 'record')}${only}.`;
  if (!isBlind) return { text: `No errors or slow requests ${found}`, short: 'No problems found' };
  const why = 'Slow requests cannot show here: from Kubernetes 1.31, traces are logged only at -v=2 or more.';
  return { text: `No errors ${found} ${why}`, short: 'No errors; traces not logged' };
}

function leadSentence(lead: Recurring, effects: Incident[]): string {
  const { worst, incidents } = lead;
  const aside = [
    formatClock(worst.start, false),
    incidents.length > 1 && `the worst of ${formatCount(incidents.length)}`,
    isRace(lead) && RACE,
  ].filter(Boolean);
  const causing = effects.length > 0 ? `, likely causing ${listOf(phrasesOf(recurringIncidents(effects)))}` : '';
  return `${worst.title}${aside.length > 0 ? ` (${aside.join(', ')})` : ''}${causing}.`;
}

function secondSentence(rest: string[], isBlind: boolean): string {
  const blind = 'requests cannot show, as traces are not logged.';
  if (rest.length === 0) return isBlind ? `Slow ${blind}` : '';
  return `Also ${listOf(rest)}${isBlind ? `; slow ${blind}` : '.'}`;
}
