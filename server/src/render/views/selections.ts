import type { Investigation } from '../../diagnose/investigation';
import type { ViewSpec } from '../../protocol/server/views';
import { filterRecords, isFilter } from '../../query/filter/filter';
import { UnreadableLogError } from '../../source/source';
import { filteredSelection } from './filtered';
import { mergedSelection } from './merged';
import { restoredSelection, wholeLog } from './restored';
import type { Selection } from './view';
import { isWindow, windowSelection } from './window';

export function isViewSpec(value: unknown): value is ViewSpec {
  const spec = value as Partial<ViewSpec> | null | undefined;
  if (spec?.kind === 'window') return isWindow(spec);
  if (spec?.kind === 'merged') return isIndex(spec.page);
  if (spec?.kind === 'restored') return isIndex(spec.source ?? 0);
  return spec?.kind === 'filtered' && isFilter(spec);
}

function isIndex(value: unknown): boolean {
  return Number.isInteger(value) && (value as number) >= 0;
}

export async function selectionFor(
  spec: ViewSpec,
  investigation: Investigation,
  signal?: AbortSignal,
): Promise<Selection> {
  switch (spec.kind) {
    case 'restored':
      return restoredSelection(investigation, spec.source ?? 0);
    case 'merged':
      return mergedSelection(investigation, spec.page);
    case 'window':
      if (spec.source >= investigation.logs.length) throw new UnreadableLogError('This window', 'its log has gone');
      return windowSelection(investigation.logs[spec.source], spec, wholeLog(investigation, spec.source).label);
    case 'filtered':
      return filteredSelection(investigation, await filterRecords(investigation, spec, signal));
  }
}
