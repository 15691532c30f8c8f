import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { RecordItem } from '../../protocol/common';
import { formatCount } from '../../util/wording';
import { recordSummary } from '../document/headline';
import { logNames } from './logNames';

/** Where a record is, in words. On a flattened log's one line it takes the column to tell records apart. */
export function placeOf(investigation: Investigation, { source, record }: Ref): string {
  const log = investigation.logs[source];
  const { line, character } = log.position(record);
  const place = `line ${formatCount(line + 1)}${log.layout === 'flattened' ? `, column ${formatCount(character + 1)}` : ''}`;
  return investigation.logs.length > 1 ? `${logNames(investigation)[source]}, ${place}` : place;
}

/** `uri` is a document of the investigation, for the link. */
export function recordItem(investigation: Investigation, ref: Ref, uri: string): RecordItem {
  const record = investigation.record(ref);
  return {
    link: { uri, source: ref.source, record: ref.record },
    place: placeOf(investigation, ref),
    summary: recordSummary(investigation, { ref, record, map: record.map }),
  };
}
