import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { LogRecord } from '../../log/record';
import type { FilterResult } from '../../query/filter/filter';
import { logNames } from '../../query/labels/logNames';
import { singleLine } from '../../query/labels/singleLine';
import { firstIndex } from '../../util/search';
import { lineStartsOf } from './layOut';
import { wholeLog } from './restored';
import { View, type Selection } from './view';

/**
 * The records of a filtered view. Each line starts with its line number in the log. A flattened log has no lines of its
 * own, so it is numbered as in its restored view.
 */
export function filteredSelection(investigation: Investigation, { order, ranks, matches }: FilterResult): Selection {
  const { logs } = investigation;
  const names = logs.length > 1 ? logNames(investigation).map((name) => `${singleLine(name)}:`) : [''];
  const restored = logs.map((log, source) =>
    log.layout === 'flattened' ? new View(investigation, wholeLog(investigation, source)) : undefined,
  );
  const lastLineOf = ({ source, record }: Ref): number => (restored[source] ?? logs[source].index).lineSpan(record)[1];
  const placeOf = (source: number, line: number): string => `${names[source]}${line + 1}`;
  const width = ranks.reduce((widest, rank) => {
    const ref = order.refAt(rank);
    return Math.max(widest, placeOf(ref.source, lastLineOf(ref)).length);
  }, 0);
  return {
    count: ranks.length,
    refAt: (row) => order.refAt(ranks[row]),
    rowOf(ref: Ref): number | undefined {
      const rank = order.rankOf(ref);
      const row = firstIndex(ranks.length, (n) => ranks[n] >= rank);
      return row < ranks.length && ranks[row] === rank ? row : undefined;
    },
    label: () => '',
    gutter(record: LogRecord, ref: Ref): string[] {
      const firstLine = restored[ref.source]?.lineSpan(ref.record)[0];
      // As in grep, a match has a colon after its line number and its context a dash.
      const mark = matches.has(order.rankOf(ref)) ? ':' : '-';
      return lineStartsOf(record).map((offset, n) => {
        const line = firstLine === undefined ? record.map.positionAt(offset).line : firstLine + n;
        return `${placeOf(ref.source, line).padStart(width)}${mark} `;
      });
    },
  };
}
