import type { Ref, Request } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { LogRecord } from '../../log/record';
import { auditRequest } from '../../observe/auditRequest';
import type { TimeClass } from '../../protocol/common';
import { attribute, sharesOf, type Share } from '../../trace/attribute';
import { parseTrace } from '../../trace/parseTrace';
import { CULPRITS, type Culprit } from '../../trace/culprit';

/** Shares smaller than this fraction of the total are left out. */
const SMALLEST_SHARE = 1 / 200;

/** Stands in place of a culprit where `hasMisleadingTimes`. */
export const STALL_LABEL = 'apiserver stall';
export const STALL_CAVEAT =
  'This request ran during an apiserver stall. Its timings charge the lost time to whatever it was waiting for, so they do not show that etcd or a webhook was slow.';

export interface TimeSpent {
  total: number;
  /** Largest first. */
  shares: Share[];
}

/**
 * Where a record's request spent its time. If the record itself names no main culprit, the culprit found in the
 * request's other records is used.
 */
export function timeSpentOf(record: LogRecord, request: Request | undefined): TimeSpent | undefined {
  const trace = parseTrace(record.message);
  const total = trace?.root.duration ?? request?.duration;
  if (!total) return undefined;
  let shares = trace ? sharesOf(attribute(trace).segments).filter((share) => share.culprit !== 'unknown') : [];
  if (record.head.format === 'audit') shares = auditRequest(record)?.shares ?? [];
  if (request && request.culprit !== 'unknown' && shares.every((share) => share.duration < total / 2)) {
    shares = [{ culprit: request.culprit, webhook: request.webhook, duration: Math.min(total, request.culpritTime) }];
  }
  const rest = shares.reduce((left, share) => left - share.duration, total);
  const all: Share[] = [...shares, { culprit: 'unknown', webhook: '', duration: rest }];
  return {
    total,
    shares: all.filter((share) => share.duration >= total * SMALLEST_SHARE).sort((a, b) => b.duration - a.duration),
  };
}

export function culpritLabel({ culprit, webhook }: Pick<Share, 'culprit' | 'webhook'>): string {
  return webhook ? `webhook ${webhook}` : CULPRITS[culprit];
}

/** The colour class of a culprit. The less common culprits share the class `other`. */
export function timeClassOf(culprit: Culprit): TimeClass {
  const hasOwnColour =
    culprit === 'etcd' ||
    culprit === 'read' ||
    culprit === 'webhook' ||
    culprit === 'response' ||
    culprit === 'unknown';
  return hasOwnColour ? culprit : 'other';
}

/** A percentage that is never rounded up to 100% or down to 0%. */
export function percent(part: number, total: number): string {
  const share = (100 * part) / total;
  if (share > 0 && share < 1) return '<1%';
  return `${total - part >= 1 ? Math.min(99, Math.round(share)) : 100}%`;
}

/** While the apiserver itself stalls, a trace charges the time to etcd or a webhook that did not take it. */
export function hasMisleadingTimes(investigation: Investigation, ref: Ref): boolean {
  return investigation.incidentsOf(ref).some(({ kind }) => kind === 'apiserver-stall');
}
