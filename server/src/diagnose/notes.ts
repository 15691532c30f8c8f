import { sourceFile } from '../catalogue/matcher';
import { MAX_RECORD_CHARS } from '../log/limits';
import type { ObservedLog, Tally } from '../observe/observedLog';
import type { UnreadableLogError } from '../source/source';
import type { Interval } from '../util/intervals';
import { formatCount, listOf, plural } from '../util/wording';
import { clockNotes } from './clockNotes';
import type { Note } from './incident';

/** From this minor version traces need `-v=2`. */
const QUIET_TRACES_MINOR = 31;

/** What the logs cannot show, and what was assumed or lost in reading them. */
export function notesOn(
  logs: readonly ObservedLog[],
  tallies: Tally[],
  periods: Interval[],
  shifts: readonly number[],
  skipped: readonly UnreadableLogError[],
): Note[] {
  const yearKnown = logs.some((log, source) => !log.clock.yearAssumed && !Number.isNaN(tallies[source].start));
  const notes = logs.flatMap((log, source) => {
    const tally = tallies[source];
    const traces = missingTraces(log, tally);
    const found: [code: string, message: string | false | undefined][] = [
      [
        'traces-not-logged',
        traces === 'not-logged' &&
          'From Kubernetes 1.31 the apiserver logs slow requests only at -v=2 or more, so this log cannot show etcd stalls or slow webhooks.',
      ],
      [
        'traces-unknown',
        traces === 'unknown' &&
          "This log has no trace and does not show the apiserver's version. From Kubernetes 1.31 traces need -v=2 or more, so slow requests may not have been logged.",
      ],
      [
        'file-damaged',
        log.source.damage && `Only the first ${plural(log.count, 'record')} could be read: ${log.source.damage}.`,
      ],
      [
        'record-cut',
        log.cutLines.length > 0 &&
          `A record longer than ${formatCount(MAX_RECORD_CHARS)} characters was cut on line ${listOf(log.cutLines.map((line) => String(line + 1)))}; its rest is a record of its own.`,
      ],
      [
        'unparsed-text',
        tally.unparsed > 0 &&
          `${plural(tally.unparsed, 'line')} in no known format, the first on line ${firstUnparsedLine(log)}; searched for known errors only.`,
      ],
      [
        'year-assumed',
        !yearKnown &&
          log.clock.yearAssumed &&
          `The log does not give its year; ${new Date(periods[source].start).getUTCFullYear()} is assumed.`,
      ],
    ];
    return found.flatMap(([code, message]) => (message ? [{ code, message, source }] : []));
  });
  return [
    ...notes,
    ...clockNotes(periods, shifts),
    ...skipped.map(({ path, reason }) => ({ code: 'file-skipped', message: `Skipped ${path}: ${reason}.` })),
  ];
}

function firstUnparsedLine(log: ObservedLog): number {
  let record = 0;
  while (log.format(record) !== 'unparsed') record++;
  return log.position(record).line + 1;
}

/** Why an apiserver's log has no traces. Undefined if it has some, or would have had them. */
function missingTraces(log: ObservedLog, tally: Tally): 'not-logged' | 'unknown' | undefined {
  if (tally.traces > 0 || !log.components().includes('kube-apiserver')) return undefined;
  const isVerbose =
    log.matches.some(({ entry, values }) => entry?.marker === 'verbosity' && Number(values.level) >= 2) ||
    log.timings.operations.some(({ role }) => role === 'httplog') ||
    log.index.sitesInUse().some((site) => sourceFile(site) === 'httplog.go');
  if (isVerbose) return undefined;
  const minors = log.matches
    .filter(({ entry }) => entry?.component === 'kube-apiserver')
    .map(({ values }) => Number(values.version?.split('.')[1]));
  if (minors.length > 0) return minors.some((minor) => minor >= QUIET_TRACES_MINOR) ? 'not-logged' : undefined;
  // The log does not show its version, but the logger "UnhandledError" also came with 1.31.
  const isRecent = log.matchedRecords.slice(0, 50).some((record) => log.record(record).text.includes('UnhandledError'));
  return isRecent ? 'not-logged' : 'unknown';
}
