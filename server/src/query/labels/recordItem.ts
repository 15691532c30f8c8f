import { gistOf } from '../../catalogue/shape';
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { LogRecord } from '../../log/record';
import { shortObject } from '../../observe/caller';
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

/** A record as one line of plain text: its time, and then its request's duration and caller, or else its message. */
export function recordSummary(investigation: Investigation, ref: Ref): string {
  const record = investigation.record(ref);
  const request = investigation.requestOf(ref);
  let what: string;
  if (request) {
    const { verb, object, client } = request.caller;
    const call = [
      verb || request.operation.name,
      truncate(shortObject(object), 100),
      client && `from ${truncate(client, 40)}`,
    ];
    what = `${formatDuration(request.duration)}: ${call.filter(Boolean).join(' ')}`;
  } else what = truncate(record.head.members || hasError(record) ? gistOf(record) : firstLine(record.message), 140);
  return singleLine(`${formatClock(investigation.time(ref))} ${what}`).trim();
}

function hasError(record: LogRecord): boolean {
  return record.message.includes('err=') && record.field('err') !== undefined;
}
