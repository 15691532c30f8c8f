import { gistOf } from '../../catalogue/shape';
import type { Ref, Request } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { LogRecord } from '../../log/record';
import { auditCall } from '../../observe/auditRequest';
import { clientName, shortObject } from '../../observe/caller';
import type { Caller } from '../../observe/observations';
import type { RecordItem } from '../../protocol/common';
import { firstLine } from '../../util/strings';
import { formatClock, formatDuration, truncate } from '../../util/wording';
import { lastingLinkTo } from './fingerprint';
import { placeOf } from './location';
import { singleLine } from './singleLine';

/** A record as a list shows it: link, place and summary. `uri` is any document of the investigation. */
export function recordItem(investigation: Investigation, ref: Ref, uri: string): RecordItem {
  return {
    link: lastingLinkTo(investigation, uri, ref),
    place: placeOf(investigation, ref),
    summary: recordSummary(investigation, ref),
  };
}

/** A record as one line of plain text, with its time. */
export function recordSummary(investigation: Investigation, ref: Ref): string {
  return singleLine(`${formatClock(investigation.time(ref))} ${recordGist(investigation, ref)}`).trim();
}

/** A record's request, with its duration and caller, or else its message. */
export function recordGist(investigation: Investigation, ref: Ref): string {
  const record = investigation.record(ref);
  const request = investigation.requestOf(ref) ?? (record.head.format === 'audit' ? quickRequest(record) : undefined);
  if (!request)
    return truncate(record.head.members || hasError(record) ? gistOf(record) : firstLine(record.message), 140);
  const { verb, object, client } = request.caller;
  const call = [
    verb || request.operation?.name,
    truncate(shortObject(object), 100),
    client && `from ${truncate(client, 40)}`,
  ];
  const refusal = request.status >= 400 ? `, answered with ${request.status}` : '';
  return `${formatDuration(request.duration)}: ${call.filter(Boolean).join(' ')}${refusal}`;
}

interface ShownRequest extends Pick<Request, 'duration' | 'status'> {
  caller: Pick<Caller, 'verb' | 'object' | 'client'>;
  operation?: Request['operation'];
}

/** The scan keeps no request for most quick audit events. */
function quickRequest(record: LogRecord): ShownRequest {
  const { verb, uri, userAgent, address, duration, status } = auditCall(record);
  return { caller: { verb, object: uri, client: clientName(userAgent, address) }, duration: duration || 0, status };
}

function hasError(record: LogRecord): boolean {
  return record.message.includes('err=') && record.field('err') !== undefined;
}
