import { groupBy } from '../../util/collections';
import { formatDuration } from '../../util/wording';
import { draftOf, type Draft } from '../draft';
import { EtcdCluster } from '../evidence/etcdCluster';
import type { Evidence } from '../evidence/evidence';
import { firstAfter, lastBefore } from '../evidence/lifecycle';
import { replicaCover } from '../evidence/replicas';
import type { LogEvent } from '../incident';
import type { Rule } from './rule';

/** If a log has run for this long before its first start line, that start is a restart. */
const EARLIER_RUN_MS = 30_000;
/** Longer than the longest back-off between restarts of a container. */
const CRASH_TO_RESTART_MS = 360_000;

interface Restart {
  start: LogEvent;
  /** When the run before it began. */
  previousStart: number;
  /** Whether it has an address that no run before it had. */
  isElsewhere: boolean;
}

/** A second start of the same program in one log. */
export const restart: Rule = {
  kinds: ['restart'],
  phase: 'symptoms',
  detect(evidence) {
    const { components } = evidence;
    const crashes = groupBy(evidence.crashes, (event) => event.writer);
    const cluster = new EtcdCluster(evidence.events);
    const isCovered = replicaCover(evidence);
    const incidentOf = ({ start, previousStart, isElsewhere }: Restart): Draft[] => {
      const inPreviousRun = (event: LogEvent | undefined): LogEvent | undefined =>
        event && event.start >= previousStart && event.start <= start.start ? event : undefined;
      const stop = inPreviousRun(firstAfter(evidence.lifecycleOf(start).stops, previousStart));
      const last = inPreviousRun(lastBefore(crashes.get(start.writer) ?? [], start.start));
      const crash = last && start.start - last.start < CRASH_TO_RESTART_MS ? last : undefined;
      // Nothing ended, so this is another replica's start in the same export.
      if (isElsewhere && !stop && !crash) return [];
      const member = cluster.size > 1 ? cluster.writerOf(start) : undefined;
      const name = member
        ? `etcd member ${member}`
        : components[start.source].find((component) => component === start.match.entry?.component);
      const wasCovered = isCovered(start);
      const how = crash
        ? ' after a crash'
        : stop
          ? ` after a graceful shutdown ${formatDuration(start.start - stop.start)} earlier`
          : '; the log shows no shutdown';
      const draft = draftOf({
        kind: 'restart',
        severity: crash ? 'error' : 'info',
        title: `${wasCovered ? 'One of several apiservers' : (name ?? 'The process')} restarted${how}`,
        why: wasCovered
          ? "A restart of one replica, and no outage: another apiserver's log goes on all through it."
          : undefined,
        count: 1,
        weight: 10,
        follows: crash,
        best: start,
        events: stop && !crash ? [stop, start] : [start],
      });
      return [draft];
    };
    return { claims: [], incidents: () => restartsIn(evidence).flatMap(incidentOf) };
  },
};

function restartsIn({ events, logs, components, lifecycleOf }: Evidence): Restart[] {
  return [...groupBy(events('process-start'), (start) => start.writer).values()].flatMap((starts) => {
    const [{ source, record }] = starts;
    const logStart = starts[0].program.start;
    const isShared = components[source].length > 1;
    const isAlone = !isShared && logs[source].writer(record) === '';
    // k3s and its like run several programs in one process. Each announces itself from its own line of source.
    const programs = groupBy(starts, (start) => (isShared ? logs[start.source].site(start.record) : start.match.entry));
    return [...programs.values()].flatMap((runs) => {
      const addresses = runs.map((start) => lifecycleOf(start).addressOf(start));
      return runs
        .map((start, n) => ({
          start,
          previousStart: n > 0 ? runs[n - 1].start : logStart,
          isElsewhere:
            n > 0 && addresses[0] !== undefined && addresses[n] !== undefined && addresses.indexOf(addresses[n]) === n,
        }))
        .filter(({ start }, n) => n > 0 || (isAlone && start.start - logStart > EARLIER_RUN_MS));
    });
  });
}
