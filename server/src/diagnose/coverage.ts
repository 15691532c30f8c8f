import type { ObservedLog } from '../observe/observedLog';
import { sumBy } from '../util/collections';
import type { Diagnosis } from './diagnose';
import type { Note, Ref } from './incident';
import type { Coverage } from './quietVerdict';

/** `isAccountedFor` says whether a record is routine or in an incident. */
export function coverageOf(
  logs: readonly ObservedLog[],
  unreadFiles: string[],
  { tallies, excused, hiddenIncidents }: Diagnosis,
  notes: Note[],
  isAccountedFor: (ref: Ref) => boolean,
): Coverage {
  const components = [...new Set(logs.flatMap((log) => log.components()))];
  return {
    records: sumBy(tallies, (tally) => tally.records),
    whyNoLog: logs.length === 1 ? logs[0].whyNoLog() : undefined,
    components,
    // An audit log times every request.
    lacksTraces: notes.some((note) => note.code === 'traces-not-logged') && !components.includes('audit'),
    unreadFiles,
    hiddenMessages: sumBy([...excused.values()], (reason) => Number(reason === 'user')),
    hiddenIncidents,
    unjudged() {
      const counts = { errors: 0, warnings: 0, atInfo: 0, unparsed: sumBy(tallies, (tally) => tally.unparsed) };
      logs.forEach((log, source) => {
        for (let record = 0; record < log.count; record++) {
          const level = log.level(record);
          if (level === 'info' || level === 'unknown' || isAccountedFor({ source, record })) continue;
          if (level !== 'warning') counts.errors++;
          else if (!log.entry(record)) counts.warnings++;
        }
        log.matches.forEach(({ entry }, n) => {
          const record = log.matchedRecords[n];
          if (!entry && log.level(record) === 'info' && !isAccountedFor({ source, record })) counts.atInfo++;
        });
      });
      return counts;
    },
  };
}
