import type { Subject } from '../../catalogue/subject';
import type { Investigation } from '../../diagnose/investigation';
import type { Severity } from '../../protocol/common';
import type { AnswerTable, Cell } from '../../protocol/server/answers';
import { sizePhrase } from '../../query/compare/size';
import { formatLocation, locationOf, type Location } from '../../query/labels/location';
import type { ProblemInRuns } from '../../query/runs/runs';
import { formatCount, plural } from '../../util/wording';
import { rowsOn, type Answer, type ListJson, type Page } from './answer';
import { cell, MAX_ROWS, reveal, rowLimitNote } from './cells';
import { gapsIn } from './gaps';
import { listText, tableLines } from './listText';

const STANDS_OUT = '!';
const LEGEND = `${STANDS_OUT} marks a run in which a problem is much worse than in at least half of the others that have it.`;
const PARTS_OF_ONE =
  'No two of these runs share a component. If they are the logs of one cluster, analyse them together instead.';

export interface Run {
  name: string;
  investigation: Investigation;
}

export interface OpenedRuns<Each extends Run = Run> {
  runs: Each[];
  /** A sentence for each file in the runs' folder that is no run. */
  skipped: string[];
}

interface RunsJson extends ListJson {
  runs: { name: string; severity: Severity | null; short: string; verdict: string }[];
  /** `counts`, `standsOut` and `locations` have one item for each run. */
  problems: {
    kind: string;
    webhook?: string;
    subject?: Subject;
    severity: Severity;
    title: string;
    /** The index of the run that the title is from. */
    worstRun: number;
    inEveryRun: boolean;
    counts: number[];
    standsOut: boolean[];
    locations: (Location | null)[];
  }[];
}

export function runsJson(opened: OpenedRuns, found: ProblemInRuns[], page: Page): Answer<RunsJson> {
  const { runs } = opened;
  const problems = rowsOn(found, page).map(({ worst, worstRun, groups, standsOut, isInEveryRun }) => ({
    kind: worst.kind,
    webhook: worst.webhook,
    subject: worst.subject,
    severity: worst.severity,
    title: worst.title,
    worstRun,
    inEveryRun: isInEveryRun,
    counts: groups.map((group) => group?.count ?? 0),
    standsOut,
    locations: groups.map((group, n) => (group ? locationOf(runs[n].investigation, group.worst.best) : null)),
  }));
  const verdicts = runs.map(({ name, investigation: { verdict } }) => ({
    name,
    severity: verdict.severity ?? null,
    short: verdict.short,
    verdict: verdict.text,
  }));
  return {
    json: { version: 1, ...wordsFor(opened, found), runs: verdicts, total: found.length, problems },
    quotes: runs.map(({ investigation }) => [investigation, []]),
  };
}

export function runsText(json: RunsJson): string {
  const [head, ...lines] = tableLines(
    [...json.runs.map((_, n) => `>${n + 1}`), 'Severity', 'Problem, at its worst'],
    json.problems.map(({ counts, standsOut, severity, title }) => [
      ...counts.map((count, n) => (count === 0 ? '·' : `${standsOut[n] ? STANDS_OUT : ''}${formatCount(count)}`)),
      severity,
      title,
    ]),
  );
  const indent = ' '.repeat(head.indexOf('Problem'));
  const section = (heading: string, inEveryRun: boolean): string[] => {
    const rows = json.problems.flatMap((problem, n) => {
      const location = problem.locations[problem.worstRun];
      return problem.inEveryRun === inEveryRun && location ? [lines[n], indent + formatLocation(location)] : [];
    });
    return rows.length > 0 ? ['', heading, head, ...rows] : [];
  };
  return listText(json, json.problems.length, [
    ...json.runs.map(
      ({ name, severity, short }, n) => `Run ${n + 1}: ${name}  (${severity ? `${severity}: ` : ''}${short})`,
    ),
    ...section('Only in some runs', false),
    ...section('In every run', true),
  ]);
}

/** A run's `uri` is that of its session. */
export function runsTable(opened: OpenedRuns<Run & { uri: string }>, found: ProblemInRuns[]): AnswerTable {
  const { runs } = opened;
  const { summary, notes } = wordsFor(opened, found);
  const rowOf = ({ worst, worstRun, groups, standsOut, runCount, isInEveryRun }: ProblemInRuns): Cell[] => [
    cell(
      {
        text: isInEveryRun ? 'every run' : `${runCount} of ${runs.length}`,
        tone: isInEveryRun ? 'muted' : undefined,
      },
      runCount,
    ),
    cell({ text: worst.severity, tone: worst.severity }),
    cell({ text: worst.title, action: reveal(runs[worstRun].investigation, runs[worstRun].uri, worst.best) }),
    ...groups.map((group, n) =>
      group
        ? cell(
            {
              text: `${standsOut[n] ? STANDS_OUT : ''}${formatCount(group.count)}`,
              tooltip: `${runs[n].name}: ${sizePhrase(group, undefined)}`,
              action: reveal(runs[n].investigation, runs[n].uri, group.worst.best),
            },
            group.count,
          )
        : cell({ text: '·', tone: 'muted' }, 0),
    ),
  ];
  return {
    title: `Problems in ${runs.length} runs`,
    summary,
    notes: [runs.map(({ name }, n) => `${n + 1}:\u00a0${name}`).join(' · '), ...rowLimitNote(found.length), ...notes],
    links: [],
    columns: [
      { title: 'In', type: 'short' },
      { title: 'Severity', type: 'short' },
      { title: 'Problem, at its worst', type: 'text' },
      ...runs.map(({ name, investigation }, n) => ({
        title: String(n + 1),
        tooltip: `${name}\n${investigation.verdict.text}`,
        type: 'number' as const,
      })),
    ],
    rows: found.slice(0, MAX_ROWS).map(rowOf),
  };
}

function wordsFor({ runs, skipped }: OpenedRuns, problems: ProblemInRuns[]): Pick<ListJson, 'summary' | 'notes'> {
  const common = problems.filter(({ isInEveryRun }) => isInEveryRun).length;
  // A run without problems may still have errors that cannot be judged, or lack the records that would show any.
  const reservations = runs.flatMap(({ name, investigation }) => {
    const { sign, text } = investigation.verdict;
    return [...(sign === 'question' || sign === 'info' ? [text] : []), ...gapsIn(investigation)].map(
      (note) => `${name}: ${note}`,
    );
  });
  const components = runs.flatMap(({ investigation: { logs } }) => [
    ...new Set(logs.flatMap((log) => log.components())),
  ]);
  const areParts = components.length > 1 && new Set(components).size === components.length;
  return {
    summary:
      problems.length === 0
        ? `None of the ${runs.length} runs has an incident.`
        : `${plural(runs.length, 'run')}: ${plural(problems.length - common, 'problem')} only in some, and ${formatCount(common)} in every run.`,
    notes: [
      ...(areParts ? [PARTS_OF_ONE] : []),
      ...(problems.some(({ standsOut }) => standsOut.includes(true)) ? [LEGEND] : []),
      ...reservations,
      ...skipped,
    ],
  };
}
