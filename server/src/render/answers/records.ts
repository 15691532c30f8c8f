import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { Level } from '../../log/head';
import type { FilterResult } from '../../query/filter/filter';
import type { RecordRange } from '../../query/labels/findLocation';
import { formatLocation, locationOf, type Location } from '../../query/labels/location';
import { formatCount, formatTimestamp, plural } from '../../util/wording';
import { rowsOn, type Answer, type ListJson, type Page } from './answer';
import { gapsIn } from './gaps';
import { listText } from './listText';

export interface RecordJson {
  time: string | null;
  level: Level;
  text: string;
  location: Location;
}

interface RecordsJson extends ListJson {
  /** `isContext` marks a record that is only near one that was asked for. */
  records: (RecordJson & { isContext?: true })[];
}

export function recordJson(investigation: Investigation, ref: Ref): RecordJson {
  return {
    time: formatTimestamp(investigation.time(ref)) ?? null,
    level: investigation.logs[ref.source].level(ref.record),
    text: investigation.record(ref).text,
    location: locationOf(investigation, ref),
  };
}

export function filteredJson(
  investigation: Investigation,
  { order, ranks, matches }: FilterResult,
  page: Page,
): Answer<RecordsJson> {
  const summary =
    matches.size === 0
      ? 'No record passes this filter.'
      : `This filter keeps ${plural(matches.size, 'record')} of ${formatCount(order.count)}.`;
  const rows = rowsOn(ranks, page).map((rank) => ({
    ref: order.refAt(rank),
    isContext: !matches.has(rank) || undefined,
  }));
  return recordsJson(investigation, summary, ranks.length, rows);
}

export function rangeJson(
  investigation: Investigation,
  { source, first, count }: RecordRange,
  page: Page,
): Answer<RecordsJson> {
  const length = Math.max(0, Math.min(page.limit, count - page.offset));
  const rows = Array.from({ length }, (_, n) => ({ ref: { source, record: first + page.offset + n } }));
  return recordsJson(
    investigation,
    `The range has ${count === 0 ? 'no record' : plural(count, 'record')}.`,
    count,
    rows,
  );
}

function recordsJson(
  investigation: Investigation,
  summary: string,
  total: number,
  rows: { ref: Ref; isContext?: true }[],
): Answer<RecordsJson> {
  const records = rows.map(({ ref, isContext }) => ({ ...recordJson(investigation, ref), isContext }));
  return {
    json: { version: 1, summary, notes: gapsIn(investigation), total, records },
    quotes: [[investigation, rows.map(({ ref }) => ref)]],
  };
}

/** As in grep, a match has a colon after its place and its context a dash. */
export function recordsText(json: RecordsJson): string {
  const lines = json.records.flatMap(({ location, isContext, text }) =>
    `${formatLocation(location)}${isContext ? '-' : ':'} ${text}`.split('\n'),
  );
  return listText(json, json.records.length, lines);
}
