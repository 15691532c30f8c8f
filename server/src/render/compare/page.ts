import type { Ref } from '../../diagnose/incident';
import type { Recurring } from '../../diagnose/recurring';
import { phraseOf } from '../../diagnose/problemPhrases';
import type { ComparedSide, RunComparison } from '../../protocol/server/comparison';
import type { Comparison, Runs } from '../../query/compare/compare';
import { representativeGroup, sizedPhrase } from '../../query/compare/incidentChanges';
import type { TimedIncident } from '../../query/compare/sideBySide';
import { investigationName } from '../../query/labels/logNames';
import { recordItem } from '../../query/labels/recordItem';
import type { RecordCount } from '../../query/messages/shapeTallies';
import { formatCount, formatDuration } from '../../util/wording';

const MAX_ROWS = 100;
const MAX_LINKS = 3;

type Section = RunComparison['sections'][number];
type Run = keyof Runs;

/** A comparison as the editor shows it, with links into both runs. */
export function comparisonPage(
  { verdict, incidents, sideBySide, messages }: Comparison,
  runs: Runs,
  uris: Record<Run, string>,
): RunComparison {
  const sides = <T>(
    row: Partial<Record<Run, T>>,
    sideOf: (part: T) => [text: string, refs: Ref[]],
  ): Partial<Record<Run, ComparedSide>> => {
    const side = (run: Run): ComparedSide | undefined => {
      const [text, refs] = row[run] === undefined ? [] : sideOf(row[run]);
      return text && refs?.length
        ? { text, items: refs.slice(0, MAX_LINKS).map((ref) => recordItem(runs[run], ref, uris[run])) }
        : undefined;
    };
    return { good: side('good'), bad: side('bad') };
  };
  const section = <T>(
    heading: string,
    rows: T[],
    rowOf: (row: T) => Section['rows'][number],
    isFolded = false,
  ): Section[] =>
    rows.length === 0
      ? []
      : [{ heading, isFolded, more: Math.max(0, rows.length - MAX_ROWS), rows: rows.slice(0, MAX_ROWS).map(rowOf) }];
  const messageRow = (row: Comparison['messages'][number]): Section['rows'][number] => ({
    change: row.change,
    text: row.shape,
    ...sides<RecordCount>(row, ({ count, refs }) => [`${formatCount(count)} ×`, refs]),
  });
  return {
    names: { good: investigationName(runs.good), bad: investigationName(runs.bad) },
    verdict,
    sections: [
      ...section('What differs', incidents, (row) => ({
        change: row.change,
        text:
          row.good && row.bad && row.change !== 'common'
            ? representativeGroup(row).worst.title
            : phraseOf(representativeGroup(row)),
        ...sides<Recurring>(row, (group) => [
          sizedPhrase(group).replace(/ (?:to|by) webhook .*/, ''),
          group.incidents.map(({ best }) => best),
        ]),
      })),
      ...section('Incidents by time since start', sideBySide, (row) => ({
        change: row.good && row.bad ? 'common' : row.bad ? 'new' : 'gone',
        text: (row.bad ?? row.good)?.incident.title ?? '',
        ...sides<TimedIncident>(row, ({ incident, sinceStart }) => [
          Number.isNaN(sinceStart) ? 'no time' : `+${formatDuration(sinceStart)}`,
          [incident.best],
        ]),
      })),
      ...section(
        'Messages',
        messages.filter((row) => !row.isRoutine),
        messageRow,
      ),
      ...section(
        'Routine messages',
        messages.filter((row) => row.isRoutine),
        messageRow,
        true,
      ),
    ],
  };
}
