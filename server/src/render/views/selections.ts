import type { Investigation } from '../../diagnose/investigation';
import type { ViewSpec } from '../../protocol/server/views';
import { filterRecords, isFilter } from '../../query/filter/filter';
import { UnreadableLogError } from '../../source/source';
import { filteredSelection } from './filtered';
import { mergedSelection } from './merged';
import type { Selection } from './view';
import { lastRecordOffset, isWindow, windowSelection } from './window';

/** VS Code does not pass larger documents to extensions. */
const MAX_RESTORED_CHARS = 50 * 1024 ** 2;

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
      return restored(investigation, spec.source ?? 0);
    case 'merged':
      return mergedSelection(investigation, spec.page);
    case 'window':
      if (spec.source >= investigation.logs.length) throw new UnreadableLogError('This window', 'its log has gone');
      return windowSelection(investigation.logs[spec.source], spec, wholeLog(investigation, spec.source).label);
    case 'filtered':
      return filteredSelection(investigation, await filterRecords(investigation, spec, signal));
  }
}

function restored(investigation: Investigation, source: number): Selection {
  const log = investigation.logs.at(source);
  if (!log) throw new UnreadableLogError('This view', 'its log has gone');
  if (lastRecordOffset(log) > MAX_RESTORED_CHARS)
    throw new UnreadableLogError(log.source.name, 'it is too large to restore in one piece; read it in windows');
  return wholeLog(investigation, source);
}

function wholeLog(investigation: Investigation, source: number): Selection {
  const log = investigation.logs[source];
  // Unwrapping removes each line's prefix, which is the only sign of which pod wrote the line. The label puts that
  // back.
  const hasSeveralWriters = log.index.writers.values.filter(Boolean).length > 1;
  return {
    count: log.count,
    refAt: (row) => ({ source, record: row }),
    rowOf: (ref) => (ref.source === source ? ref.record : undefined),
    label: ({ record }) => {
      const writer = hasSeveralWriters ? log.writer(record) : '';
      return writer && `[${writer.replace(/\s+/g, ' ')}] `;
    },
  };
}
