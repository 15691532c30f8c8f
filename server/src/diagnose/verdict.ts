import { KINDS } from '../catalogue/kinds';
import type { Tally } from '../observe/observedLog';
import type { Severity } from '../protocol/common';
import { sumBy } from '../util/collections';
import { formatClock, formatCount, listOf, plural } from '../util/wording';
import { rootCauseOf, type Incident, type Note } from './incident';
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

const RACE = 'likely an install-order race';

/** A problem in a few words: `16 failed calls to webhook x`. */
export function phraseOf(problem: Recurring): string {
  const { kind, subject } = problem.worst;
  const { phrase, phraseWithSubject } = KINDS[kind];
  const text = subject
    ? (phraseWithSubject?.(problem, subject.name) ?? `${phrase(problem)} (${subject.type} ${subject.name})`)
    : phrase(problem);
  return isRace(problem) ? `${text} (${RACE})` : text;
}

function isRace({ incidents }: Recurring): boolean {
  return incidents.every((incident) => incident.findings.some((finding) => finding.code === 'install-race'));
}

/** Unexplained errors of every shape make one phrase. */
function phrasesOf(problems: Recurring[]): string[] {
  const isOther = (problem: Recurring): boolean => problem.worst.kind === 'other-error';
  const others = problems.filter(isOther);
  const count = sumBy(others, (problem) => problem.count);
  return problems
    .filter((problem) => !isOther(problem) || problem === others[0])
    .map((problem) => phraseOf(isOther(problem) ? { ...problem, count } : problem));
}

/** Leads with the cause that did most harm, not with what has most lines. `incidents` are worst first. */
export function verdictOn(incidents: Incident[], notes: Note[], tallies: Tally[]): Verdict {
  const severity = incidents.at(0)?.severity;
  const lacksTraces = notes.some((note) => note.code === 'traces-not-logged');
  if (severity === undefined || severity === 'info') return { ...allClear(incidents, tallies, lacksTraces), severity };

  const effects = incidents.filter((incident) => incident.causedBy && incident.severity !== 'info');
  const causes = new Set(effects.map(rootCauseOf));
  const problems = recurringIncidents(
    incidents.filter((incident) => !incident.causedBy && (incident.severity !== 'info' || causes.has(incident))),
  );
  // A cause ranks as high as the worst thing that it led to.
  const leading = recurrenceKey(
    problems[0].worst.severity === severity ? problems[0].worst : rootCauseOf(incidents[0]),
  );
  const lead = problems.find((problem) => recurrenceKey(problem.worst) === leading) ?? problems[0];
  const rest = phrasesOf(problems.filter((problem) => problem !== lead));
  const first = leadSentence(
    lead,
    effects.filter((effect) => recurrenceKey(rootCauseOf(effect)) === leading),
  );
  const short = (lead.worst.kind === 'other-error' && lead.worst.entry?.title) || KINDS[lead.worst.kind].phrase(lead);
  return {
    text: `${first} ${secondSentence(rest, lacksTraces)}`.trim(),
    short: rest.length > 0 ? `${short}, +${rest.length} more` : short,
    severity,
    lead: lead.worst,
  };
}

function allClear(minor: Incident[], tallies: Tally[], lacksTraces: boolean): Pick<Verdict, 'text' | 'short'> {
  const records = sumBy(tallies, (tally) => tally.records);
  const only = minor.length > 0 ? `, only ${listOf(phrasesOf(recurringIncidents(minor)))}` : '';
  const found = `that matter in ${plural(records, 'record')}${only}.`;
  if (!lacksTraces) return { text: `No errors or slow requests ${found}`, short: 'No problems found' };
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

function secondSentence(rest: string[], lacksTraces: boolean): string {
  const limit = 'requests cannot show, as traces are not logged.';
  if (rest.length === 0) return lacksTraces ? `Slow ${limit}` : '';
  return `Also ${listOf(rest)}${lacksTraces ? `; slow ${limit}` : '.'}`;
}
