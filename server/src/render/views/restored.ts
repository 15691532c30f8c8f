import type { Investigation } from '../../diagnose/investigation';
import { UnreadableLogError } from '../../source/source';
import type { Selection } from './view';
import { lastRecordOffset } from './window';

/** VS Code does not pass larger documents to extensions. */
const MAX_RESTORED_CHARS = 50 * 1024 ** 2;

export function restoredSelection(investigation: Investigation, source: number): Selection {
  const log = investigation.logs.at(source);
  if (!log) throw new UnreadableLogError('This view', 'its log has gone');
  if (lastRecordOffset(log) > MAX_RESTORED_CHARS)
    throw new UnreadableLogError(log.source.name, 'it is too large to restore in one piece; read it in windows');
  return wholeLog(investigation, source);
}

export function wholeLog(investigation: Investigation, source: number): Selection {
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
