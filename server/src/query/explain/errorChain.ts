import { unwrapError } from '../../catalogue/errorChain';
import { gistOf } from '../../catalogue/shape';
import type { LogRecord } from '../../log/record';
import { truncate } from '../../util/wording';

const MAX_ERROR_CHARS = 4000;
const MAX_PARTS = 12;
const MAX_PART_CHARS = 300;

/** A record's wrapped errors, outermost first and shortened for display. Empty if its message wraps no error. */
export function errorChainOf(record: LogRecord): string[] {
  if (record.isTrace) return [];
  const parts = unwrapError(gistOf(record).slice(0, MAX_ERROR_CHARS), MAX_PARTS);
  return parts.length > 1 ? parts.map((part) => truncate(part, MAX_PART_CHARS)) : [];
}
