import type { Interval } from '../../util/intervals';
import type { LogEvent } from '../incident';
import type { Evidence } from './evidence';

const APISERVER = 'kube-apiserver';

/** Whether the log of another apiserver goes on all through the time that the one with this start line was down. */
export function wasReplicaUp(start: LogEvent, down: Interval, evidence: Evidence): boolean {
  const { events, logs, programs } = evidence;
  if (start.match.entry?.component !== APISERVER) return false;
  const changes = [...events('process-start'), ...events('process-stop')];
  return programs
    .filter((_, source) => !logs[source].components().includes('audit'))
    .flat()
    .filter((other) => other !== start.program && other.name === APISERVER)
    .filter((other) => other.start <= down.start && other.end >= down.end)
    .some((other) => {
      const own = changes.filter(({ program, start: time }) => program === other && time <= down.end);
      const last = own.sort((a, b) => a.start - b.start).at(-1);
      return !last || (last.match.kind === 'process-start' && last.start < down.start);
    });
}
