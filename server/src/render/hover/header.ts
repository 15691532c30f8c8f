import type { Investigation } from '../../diagnose/investigation';
import type { Level } from '../../log/head';
import { MONTHS } from '../../log/time';
import type { ShownRecord } from '../../query/document/logDocument';
import { formatDuration, formatTimestamp } from '../../util/wording';
import { code, facts, strong, type Block, type Inline } from '../markup';

const LEVEL_NAMES: Record<Level, string> = {
  unknown: 'No severity',
  info: 'Info',
  warning: 'Warning',
  error: 'Error',
  fatal: 'Fatal',
};

/**
 * A record's severity, time, source location and writer, and the time since the previous record and the start of the
 * log.
 */
export function describeHeader(investigation: Investigation, { ref, record }: ShownRecord): Block[] {
  const log = investigation.logs[ref.source];
  const { level, site } = record.head;
  const time = log.time(ref.record);
  const writer = log.writer(ref.record);
  const sincePrevious = ref.record > 0 ? time - log.time(ref.record - 1) : NaN;
  const sinceStart = time - investigation.tallies[ref.source].start;
  return [
    ...facts(
      [strong(LEVEL_NAMES[level])],
      dateAndTime(time, log.clock.yearAssumed, log.clock.zone === 'UTC'),
      site ? [code(site)] : [],
      writer ? [code(writer)] : [],
    ),
    ...(ref.record === 0
      ? facts(['The first record of the log'])
      : facts(distance(sincePrevious, 'the previous record'), distance(sinceStart, 'the start of the log'))),
  ];
}

function dateAndTime(time: number, yearAssumed: boolean, isUtc: boolean): Inline[] {
  const stamp = formatTimestamp(time);
  if (!stamp) return [];
  const date = new Date(time);
  const year = yearAssumed ? '' : ` ${date.getUTCFullYear()}`;
  return [`${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]}${year}, ${stamp.slice(-12)}${isUtc ? ' UTC' : ''}`];
}

function distance(ms: number, from: string): Inline[] {
  if (Number.isNaN(ms)) return [];
  return [`${formatDuration(Math.abs(ms))} ${ms < 0 ? 'before' : 'after'} ${from}`];
}
