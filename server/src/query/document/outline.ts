import type { Incident } from '../../diagnose/incident';
import type { Range } from '../../protocol/common';
import { formatClock, formatDuration, plural, truncate } from '../../util/wording';
import { singleLine } from '../labels/singleLine';
import { traceSummary } from '../requests/traceSummary';
import { headlineRange } from './headline';
import { comparePositions, type LogDocument } from './logDocument';

export interface OutlineItem {
  kind: 'run' | 'incident' | 'trace';
  name: string;
  detail: string;
  range: Range;
  selectionRange: Range;
  children: OutlineItem[];
}

/** The outline keeps only the latest runs, the worst incidents and the slowest traces. */
const LIMITS = { runs: 100, incidents: 200, traces: 500 };
/**
 * An incident's range covers all its records, unless they are more scattered than this. It then covers only its main
 * record, because the editor's breadcrumb would otherwise put unrelated records under the incident.
 */
const MAX_ROWS_PER_MEMBER = 4;

/**
 * The outline tree: runs of a process contain incidents, which contain traces. An item with no parent is at the top
 * level.
 */
export function outlineOf(document: LogDocument): OutlineItem[] {
  const runs = runsOf(document);
  const top = [...runs];
  const add = (item: OutlineItem, parents: (OutlineItem | undefined)[]): void => {
    const parent = parents.find((candidate) => candidate && contains(candidate.range, item.range));
    (parent?.children ?? top).push(item);
  };
  const { investigation } = document;
  const incidents = new Map<Incident, OutlineItem>();
  for (const incident of investigation.incidents.slice(0, LIMITS.incidents)) {
    const item = incidentItem(document, incident);
    if (!item) continue;
    incidents.set(incident, item);
    add(item, runs);
  }
  const traces = investigation.requests.filter(
    (request) => investigation.logs[request.source].isTrace(request.record) && document.rowOf(request) !== undefined,
  );
  for (const request of traces.sort((a, b) => b.duration - a.duration).slice(0, LIMITS.traces)) {
    const row = document.rowOf(request) ?? 0;
    const { verb, object } = request.caller;
    const name = `${verb || request.operation.name} ${truncate(object, 100)}`.trim() || 'Trace';
    const detail = traceSummary(investigation, request) ?? formatDuration(request.duration);
    const owners = investigation.incidentsOf(request).map((incident) => incidents.get(incident));
    add(itemOf(document, { kind: 'trace', name, detail }, row), [...owners, ...runs]);
  }
  return sortByPosition(top);
}

function runsOf(document: LogDocument): OutlineItem[] {
  const { investigation } = document;
  const starts: { row: number; component: string }[] = [];
  investigation.logs.forEach((log, source) =>
    log.matches.forEach((match, n) => {
      if (match.entry?.marker !== 'process-start') return;
      const row = document.rowOf({ source, record: log.matchedRecords[n] });
      if (row !== undefined) starts.push({ row, component: match.entry.component ?? '' });
    }),
  );
  // In a view of several logs, the start of one process does not end the run of another, so runs are not shown.
  if (new Set(starts.map(({ row }) => document.refAt(row).source)).size > 1) return [];
  starts.sort((a, b) => a.row - b.row);
  const skipped = Math.max(0, starts.length - LIMITS.runs);
  return starts.slice(skipped).map(({ row, component }, n, shown) => {
    const clock = formatClock(investigation.time(document.refAt(row)), false);
    const name = `Run ${skipped + n + 1}${clock && `, from ${clock}`}`;
    const last = Math.max(row, (shown[n + 1]?.row ?? document.rowCount) - 1);
    return itemOf(document, { kind: 'run', name, detail: component }, row, row, last);
  });
}

function incidentItem(document: LogDocument, { best, members, title }: Incident): OutlineItem | undefined {
  const row = document.rowOf(best);
  if (row === undefined) return undefined;
  let [first, last] = [row, row];
  for (const member of members) {
    const at = document.rowOf(member) ?? row;
    [first, last] = [Math.min(first, at), Math.max(last, at)];
  }
  if (last - first > members.length * MAX_ROWS_PER_MEMBER) first = last = row;
  return itemOf(
    document,
    { kind: 'incident', name: title, detail: plural(members.length, 'record') },
    row,
    first,
    last,
  );
}

function itemOf(
  document: LogDocument,
  { kind, name, detail }: Pick<OutlineItem, 'kind' | 'name' | 'detail'>,
  row: number,
  first: number = row,
  last: number = row,
): OutlineItem {
  const shown = document.show(row);
  const selectionRange = headlineRange(shown);
  const start = (first === row ? shown : document.show(first)).map.positionAt(0);
  const final = last === row ? shown : document.show(last);
  // When lines interleave, the selected record can end after the last record does. The range must contain both.
  const [, end] = [final.map.positionAt(final.record.text.length), selectionRange.end].sort(comparePositions);
  return { kind, name: singleLine(name), detail, range: { start, end }, selectionRange, children: [] };
}

function contains(outer: Range, inner: Range): boolean {
  return comparePositions(outer.start, inner.start) <= 0 && comparePositions(inner.end, outer.end) <= 0;
}

function sortByPosition(items: OutlineItem[]): OutlineItem[] {
  for (const { children } of items) sortByPosition(children);
  return items.sort((a, b) => comparePositions(a.range.start, b.range.start));
}
