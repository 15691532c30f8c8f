import type { Ref } from '../../diagnose/incident';
import type { Recurring } from '../../diagnose/recurring';
import { phraseOf } from '../../diagnose/problemPhrases';
import type { ComparedSide, RunComparison } from '../../protocol/server/comparison';
import type { Comparison, Runs } from '../../query/compare/compare';
import { representativeGroup } from '../../query/compare/incidentChanges';
import { timedPhrase, type TimedIncident } from '../../query/compare/sideBySide';
import { sizePhrase } from '../../query/compare/size';
import { distinctTitles } from '../../query/labels/logNames';
import { recordItem } from '../../query/labels/recordItem';
import type { RecordCount } from '../../query/patterns/shapeTallies';
import { formatCount } from '../../util/wording';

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
    sideOf: (part: T, other: T | undefined) => [text: string, refs: Ref[]],
  ): Partial<Record<Run, ComparedSide>> => {
    const side = (run: Run): ComparedSide | undefined => {
      const [text, refs] = row[run] === undefined ? [] : sideOf(row[run], row[run === 'good' ? 'bad' : 'good']);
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
  const [good, bad] = distinctTitles([runs.good, runs.bad], [uris.good, uris.bad]);
  return {
    names: { good, bad },
    verdict,
    sections: [
      ...section('What differs', incidents, (row) => ({
        change: row.change,
        text: phraseOf(representativeGroup(row)),
        ...sides<Recurring>(row, (group, other) => [sizePhrase(group, other), group.incidents.map(({ best }) => best)]),
      })),
      ...section('Incidents by time since start', sideBySide, (row) => ({
        change: row.change,
        text: (row.bad ?? row.good)?.incident.title ?? '',
        ...sides<TimedIncident>(row, (side, other) => [timedPhrase(side, other), [side.incident.best]]),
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
