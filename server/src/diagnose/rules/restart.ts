import { componentStarted } from '../../observe/observedLog';
import { groupBy } from '../../util/collections';
import { formatDuration } from '../../util/wording';
import { incidentFrom } from '../draft';
import type { Evidence, LogEvent } from '../evidence';
import type { Incident } from '../incident';
import { firstAfter, lastBefore } from '../runs';

/** A log that is this old when a process announces its start has seen an earlier run. */
const EARLIER_RUN_MS = 30_000;
/** Longer than the longest back-off between restarts of a container. */
const CRASH_TO_RESTART_MS = 360_000;

/** A second start of the same program in one log. `earlier` are the other rules' incidents. */
export function restart(evidence: Evidence, earlier: Incident[]): Incident[] {
  const ends = [
    ...evidence.events('panic'),
    ...evidence.events('other-error'),
    ...evidence.events('etcd-error'),
    ...evidence.events('leader-election'),
  ];
  const crashes = groupBy(
    ends.filter(endsProcess).sort((a, b) => a.start - b.start),
    (event) => event.writer,
  );
  const components = evidence.logs.map((log) => log.components());
  const incidentOf = new Map(
    crashes.size === 0
      ? []
      : earlier.flatMap((incident) => incident.members.map((member) => [member, incident] as const)),
  );

  return [...groupBy(evidence.events('process-start'), (start) => start.writer)].flatMap(([writer, starts]) => {
    const { stops, logStart } = evidence.lifecycleOf(starts[0]);
    // k3s and its like run several programs in one process; each announces itself from its own line of source.
    const programs = groupBy(starts, (start) =>
      components[start.source].length > 1 ? evidence.logs[start.source].site(start.record) : start.match.entry,
    );
    return [...programs.values()].flatMap((runs) =>
      runs.flatMap((start, n) => {
        const since = n > 0 ? runs[n - 1].start : logStart;
        const isOnlyWriter =
          components[start.source].length <= 1 && evidence.logs[start.source].writer(start.record) === '';
        if (n === 0 && !(isOnlyWriter && start.start - since > EARLIER_RUN_MS)) return [];
        const before = (event: LogEvent | undefined): LogEvent | undefined =>
          event && event.start >= since && event.start <= start.start ? event : undefined;
        const stop = before(firstAfter(stops, since));
        const last = before(lastBefore(crashes.get(writer) ?? [], start.start));
        const crash = last && start.start - last.start < CRASH_TO_RESTART_MS ? last : undefined;
        const name = componentStarted(start.match) ?? '';
        const who = components[start.source].includes(name) ? name : 'The process';
        const how = crash
          ? ' after a crash'
          : stop
            ? ` after a graceful shutdown ${formatDuration(start.start - stop.start)} earlier`
            : '; the log shows no shutdown';
        return incidentFrom({
          kind: 'restart',
          severity: crash ? 'error' : 'info',
          title: `${who} restarted${how}`,
          count: 1,
          weight: 10,
          causedBy: crash && incidentOf.get(crash),
          best: start,
          events: stop && !crash ? [stop, start] : [start],
        });
      }),
    );
  });
}

function endsProcess({ level, match }: LogEvent): boolean {
  return level === 'fatal' || match.entry?.id === 'leader-election-lost';
}
