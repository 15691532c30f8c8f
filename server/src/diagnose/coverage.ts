import type { UnreadableLogError } from '../source/source';
import { sumBy } from '../util/collections';
import type { Diagnosis } from './diagnose';
import type { Note, Ref } from './incident';
import type { Coverage } from './quietVerdict';
import { unreadFiles } from './unreadFiles';

/** `isAccountedFor` says whether a record is routine or in an incident. */
export function coverageOf(
  { aligned, excused, hiddenIncidents }: Diagnosis,
  skipped: readonly UnreadableLogError[],
  notes: Note[],
  nameOf: (path: string) => string,
  isAccountedFor: (ref: Ref) => boolean,
): Coverage {
  const { logs, duplicates } = aligned;
  const components = [...new Set(aligned.components.flat())];
  const copies = [...logs.keys()].filter((source) => duplicates.countIn(source) > 0);
  const repeated = sumBy(copies, (source) => duplicates.countIn(source));
  return {
    records: sumBy(logs, (log) => log.count) - repeated,
    duplicates: { records: repeated, files: copies.map((source) => nameOf(logs[source].source.name)) },
    whyNoLog: logs.length === 1 ? logs[0].whyNoLog() : undefined,
    components,
    // An audit log times every request.
    lacksTraces: notes.some((note) => note.code === 'traces-not-logged') && !components.includes('audit'),
    unreadFiles: unreadFiles(logs, skipped).map(nameOf),
    wrappedFiles: logs.filter((log) => log.hardWrapping?.isCertain === false).map(({ source }) => nameOf(source.name)),
    hiddenMessages: sumBy([...excused.values()], (reason) => Number(reason === 'user')),
    hiddenIncidents,
    unjudged() {
      const counts = { errors: 0, warnings: 0, atInfo: 0, unparsed: 0 };
      logs.forEach((log, source) => {
        for (let record = 0; record < log.count; record++) {
          if (duplicates.has(source, record)) continue;
          if (log.format(record) === 'unparsed') counts.unparsed++;
          const level = log.level(record);
          if (level === 'info' || level === 'unknown' || isAccountedFor({ source, record })) continue;
          if (level !== 'warning') counts.errors++;
          else if (!log.entry(record)) counts.warnings++;
        }
        log.matches.forEach(({ entry }, n) => {
          const record = log.matchedRecords[n];
          if (entry || log.level(record) !== 'info' || duplicates.has(source, record)) return;
          if (!isAccountedFor({ source, record })) counts.atInfo++;
        });
      });
      return counts;
    },
  };
}
