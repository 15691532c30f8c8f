// A record's number changes when earlier lines are deleted or the log is rotated. Its time and text do not.
import { createHash } from 'node:crypto';
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { Log } from '../../log/log';
import { DAY } from '../../log/time';
import type { RecordLink } from '../../protocol/common';
import { firstLine } from '../../util/strings';
import { linkTo } from './location';

/** A link that still leads to its record after the log has changed. Making one reads the record. */
export function lastingLinkTo(investigation: Investigation, uri: string, ref: Ref): RecordLink {
  return { ...linkTo(uri, ref), fingerprint: fingerprintOf(investigation, ref) };
}

/** The time of day, which finds candidates without reading them, and a hash of the record's first line. */
export function fingerprintOf({ logs }: Investigation, { source, record }: Ref): string {
  const log = logs[source];
  return `${timeOfDay(log, record)} ${hashOf(log, record)}`;
}

/**
 * Where a linked record is now, or undefined if it has gone. Of identical records this takes the nearest. A link
 * without a fingerprint is taken at its word.
 */
export function findRecord({ logs }: Investigation, link: Ref & { fingerprint?: string }): Ref | undefined {
  const { source, record, fingerprint } = link;
  const exists = record >= 0 && record < logs[source]?.count;
  if (fingerprint === undefined) return exists ? { source, record } : undefined;
  const [time, hash] = fingerprint.split(' ');
  const isSame = (log: Log, candidate: number): boolean =>
    candidate >= 0 &&
    candidate < log.count &&
    Object.is(timeOfDay(log, candidate), Number(time)) &&
    hashOf(log, candidate) === hash;
  // A set's logs are numbered afresh when it is opened again, so the record may be in any of them.
  for (const index of [...logs.keys()].sort((a, b) => Number(b === source) - Number(a === source))) {
    const log = logs[index];
    for (let distance = 0; distance <= Math.max(record, log.count - record); distance++) {
      if (isSame(log, record - distance)) return { source: index, record: record - distance };
      if (isSame(log, record + distance)) return { source: index, record: record + distance };
    }
  }
  return undefined;
}

/** Not the date, because an assumed year may change. */
function timeOfDay(log: Log, record: number): number {
  return Math.round(log.time(record) % DAY);
}

function hashOf(log: Log, record: number): string {
  return createHash('sha256')
    .update(firstLine(log.record(record).text).trimEnd())
    .digest('base64url')
    .slice(0, 12);
}
