import { KINDS } from '../../catalogue/kinds';
import type { Investigation } from '../../diagnose/investigation';
import type { Severity, TimeRange } from '../../protocol/common';
import type { TimelineSummary } from '../../protocol/server/timeline';
import { groupBy } from '../../util/collections';
import { spanOf } from '../../util/intervals';
import { noteText, investigationTitle } from '../labels/logNames';
import { timelineIncident, timelineModel } from './model';

const BUCKETS = 600;
const MAX_NOTES = 10;
/** A log whose records all have the same time still needs an axis of some length. */
const SHORTEST_SPAN_MS = 1000;

export function timelineSummary(investigation: Investigation, uri: string): TimelineSummary {
  const { incidents, verdict, notes } = investigation;
  const span = spanOfAll(investigation);
  const bucketOf = (time: number): number =>
    span ? Math.min(BUCKETS - 1, Math.floor(((time - span.start) / (span.end - span.start)) * BUCKETS)) : NaN;
  const worstSeverity = new Array<Severity | null>(BUCKETS).fill(null);
  for (const { start, end, severity } of incidents) {
    for (let bucket = bucketOf(start); bucket <= bucketOf(end); bucket++) worstSeverity[bucket] ??= severity;
  }
  const worst = verdict.lead ?? incidents.at(0);
  return {
    name: investigationTitle(investigation, uri),
    verdict: verdict.text,
    sign: verdict.sign,
    notes: notes
      .filter(({ code }) => code !== 'file-skipped')
      .slice(0, MAX_NOTES)
      .map((note) => noteText(investigation, note)),
    span,
    logs: investigation.periods.map(({ start }, source) => ({
      start: Number.isNaN(start) ? null : start,
      records: investigation.logs[source].count,
    })),
    volume: volumeOf(investigation, bucketOf),
    worstSeverity,
    kinds: [...groupBy(incidents, (incident) => incident.kind)].map(([kind, all]) => ({
      kind,
      label: KINDS[kind].label,
      count: all.length,
    })),
    worst: worst && !Number.isNaN(worst.start) ? timelineIncident(uri, worst) : undefined,
    hasSubjects: incidents.some(({ subject }) => subject),
    hasRequests: timelineModel(investigation).hasRequests,
  };
}

/**
 * The time span of all logs, incidents and requests. A request is logged when it ends, so it may start before the log
 * does.
 */
function spanOfAll(investigation: Investigation): TimeRange | null {
  const { start, end } = spanOf([
    ...investigation.periods,
    spanOf(investigation.incidents),
    spanOf(investigation.requests),
  ]);
  return Number.isNaN(start) ? null : { start, end: Math.max(end, start + SHORTEST_SPAN_MS) };
}

function volumeOf(investigation: Investigation, bucketOf: (time: number) => number): TimelineSummary['volume'] {
  const counts = (): number[] => new Array<number>(BUCKETS).fill(0);
  const volume = { error: counts(), warning: counts(), info: counts() };
  investigation.logs.forEach((log, source) => {
    for (let record = 0; record < log.count; record++) {
      const ref = { source, record };
      const bucket = bucketOf(investigation.time(ref));
      if (Number.isNaN(bucket) || investigation.isDuplicate(ref)) continue;
      const level = log.level(record);
      const isQuiet = level === 'info' || level === 'unknown' || investigation.routineReason(ref) !== undefined;
      volume[isQuiet ? 'info' : level === 'warning' ? 'warning' : 'error'][bucket]++;
    }
  });
  return volume;
}
