import { inFileOrder, sameRef, type Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { FilterResult } from '../../query/filter/filter';
import { logNames } from '../../query/labels/logNames';
import { firstIndex } from '../../util/search';
import type { Selection } from './view';

/** The records of a filtered view, each labelled with its line number in the log. */
export function filteredSelection(investigation: Investigation, { refs, contextRefs }: FilterResult): Selection {
  const rowOf = (ref: Ref): number | undefined => {
    const row = firstIndex(refs.length, (n) => inFileOrder(refs[n], ref) >= 0);
    return row < refs.length && sameRef(refs[row], ref) ? row : undefined;
  };
  const names = investigation.logs.length > 1 ? logNames(investigation) : undefined;
  const lineOf = ({ source, record }: Ref): string => String(investigation.logs[source].position(record).line + 1);
  const width = refs.reduce((widest, ref) => Math.max(widest, lineOf(ref).length), 0);
  return {
    count: refs.length,
    refAt: (row) => refs[row],
    rowOf,
    // As in grep, a match has a colon after its line number and its context a dash.
    label: (ref) =>
      `${names ? `${names[ref.source]}:` : ''}${lineOf(ref).padStart(names ? 0 : width)}${contextRefs.has(refs[rowOf(ref) ?? -1]) ? '-' : ':'} `,
  };
}
