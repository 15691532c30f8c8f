// An audit event repeats an error that the apiserver or its client may have logged too.
import type { ObservedLog } from '../../observe/observedLog';
import type { LogEvent } from '../incident';

export function splitByAudit(
  events: LogEvent[],
  logs: readonly ObservedLog[],
): [audited: LogEvent[], logged: LogEvent[]] {
  const isAudited = ({ source, record }: LogEvent): boolean => logs[source].format(record) === 'audit';
  return events.some(isAudited)
    ? [events.filter(isAudited), events.filter((event) => !isAudited(event))]
    : [[], events];
}

/** The events to count: the audit events or the others, whichever are more. */
export function countedOnce(events: LogEvent[], logs: readonly ObservedLog[]): LogEvent[] {
  const [audited, logged] = splitByAudit(events, logs);
  return audited.length > logged.length ? audited : logged;
}
