import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { LogRecord } from '../../log/record';
import { attribute, culpritOf, sharesOf } from '../../trace/attribute';
import { parseTrace } from '../../trace/parseTrace';
import { CULPRITS } from '../../trace/culprit';
import { formatDuration } from '../../util/wording';
import { hasMisleadingTimes, percent, STALL_LABEL } from './timeSpent';

/**
 * `3.5 s, 99% etcd`, or only the duration if no culprit took most of the time. Undefined unless the record is a
 * complete trace.
 */
export function traceSummary(
  investigation: Investigation,
  ref: Ref,
  record: LogRecord = investigation.record(ref),
): string | undefined {
  const trace = record.isTrace ? parseTrace(record.message) : undefined;
  if (!trace?.root.name || !(trace.root.duration > 0)) return undefined;
  const total = trace.root.duration;
  if (hasMisleadingTimes(investigation, ref)) return `${formatDuration(total)}, ${STALL_LABEL}`;
  const { culprit, duration } = culpritOf(sharesOf(attribute(trace).segments), total);
  if (culprit === 'unknown') return formatDuration(total);
  return `${formatDuration(total)}, ${percent(duration, total)} ${CULPRITS[culprit]}`;
}
