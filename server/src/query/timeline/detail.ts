import { sameRef, type Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { TimelineDetail } from '../../protocol/server/timeline';
import { parseTrace } from '../../trace/parseTrace';
import { traceFields } from '../../trace/traceFields';
import { truncate } from '../../util/wording';
import { recordItem } from '../labels/recordItem';
import { hasMisleadingTimes, STALL_CAVEAT } from '../requests/timeSpent';
import { waterfallOf } from '../requests/waterfall';
import { chainOf } from './chain';
import { timelineIncident } from './model';

const MAX_ROWS = 200;
const MAX_FIELDS = 40;
/**
 * The details of a selected record: its request's waterfall and fields, and its incident. Null for a record without a
 * time.
 */
export function timelineDetail(investigation: Investigation, ref: Ref, uri: string): TimelineDetail | null {
  const request = investigation.requestOf(ref);
  const time = investigation.time(ref);
  if (Number.isNaN(time)) return null;
  const record = investigation.record(request ?? ref);
  const trace = parseTrace(record.message);
  const fields = (trace ? traceFields(trace.root) : record.fields).map(({ key, value }): [string, string] => [
    key,
    truncate(value, 400),
  ]);
  if (trace && request?.caller.user) fields.push(['user', request.caller.user]);
  if (trace && request?.status) fields.push(['response code', String(request.status)]);
  // A record may be in two incidents. A band links to its incident's best record, so prefer that incident.
  const incident = investigation.incidentOf(ref, ({ best }) => sameRef(best, ref));
  return {
    start: request?.start ?? time,
    end: request?.end ?? time,
    item: recordItem(investigation, request ?? ref, uri),
    waterfall: request ? waterfallOf(investigation, request).slice(0, MAX_ROWS) : [],
    caveat: request && hasMisleadingTimes(investigation, request) ? STALL_CAVEAT : undefined,
    fields: fields.filter(([, value]) => value !== '').slice(0, MAX_FIELDS),
    incident: incident && timelineIncident(uri, incident),
    chain: incident && chainOf(investigation, incident),
  };
}
