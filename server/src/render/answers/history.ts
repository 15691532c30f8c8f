import { matchText } from '../../catalogue/matcher';
import { pathOf } from '../../catalogue/subject';
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { AnswerTable, Cell, Label } from '../../protocol/server/answers';
import type { History } from '../../query/history/history';
import { MAX_IDS } from '../../query/history/identity';
import { foldRepeats, type Repeats } from '../../query/history/repeats';
import { formatLocation, placeOf } from '../../query/labels/location';
import { logNames } from '../../query/labels/logNames';
import { recordGist } from '../../query/labels/recordItem';
import { singleLine } from '../../query/labels/singleLine';
import { firstLine } from '../../util/strings';
import { formatClock, formatCount, formatPeriod, formatTimestamp, listOf, plural, truncate } from '../../util/wording';
import { rowsOn, type Answer, type ListJson, type Page } from './answer';
import { cell, historyLink, levelCell, MAX_ROWS, reveal, rowLimitNote } from './cells';
import { gapsIn } from './gaps';
import { listText } from './listText';
import { recordJson, type RecordJson } from './records';

const LONGEST_TEXT = 300;
const MAX_LISTED_IDS = 20;
const MAX_SUGGESTIONS = 5;

interface HistoryJson extends ListJson {
  uids: string[];
  containerIds: string[];
  /** `request` sums up a trace or an audit event. `repeats` is on the first of the records that say the same, if the others are left out. */
  records: (RecordJson & { request?: string; repeats?: { count: number; until: string | null } })[];
}

/** With `folds`, a record that repeats an earlier one is left out and counted there. */
export function historyJson(
  investigation: Investigation,
  history: History,
  folds: boolean,
  page: Page,
): Answer<HistoryJson> {
  const { identity, refs } = history;
  const all = folds ? foldRepeats(investigation, refs) : refs.map((ref) => ({ first: ref, last: ref, count: 1 }));
  const rows = rowsOn(all, page);
  const records = rows.map(({ first, last, count }) => ({
    ...recordJson(investigation, first),
    request: requestGist(investigation, first),
    repeats: count > 1 ? { count, until: formatTimestamp(investigation.time(last)) ?? null } : undefined,
  }));
  const [uids, containerIds] = [identity.uids, identity.containerIds].map((ids) => [...ids].slice(0, MAX_LISTED_IDS));
  return {
    json: { version: 1, ...wordsFor(investigation, history), uids, containerIds, total: all.length, records },
    quotes: [[investigation, rows.map(({ first }) => first)]],
  };
}

export function historyText(json: HistoryJson): string {
  const lines = json.records.flatMap(({ time, text, location, request, repeats }) => {
    const again =
      repeats && `${formatCount(repeats.count)} times${repeats.until ? `, until ${repeats.until.slice(11)}` : ''}`;
    return [
      [time?.slice(11), formatLocation(location), again].filter(Boolean).join('  '),
      `    ${truncate(request ?? firstLine(text), LONGEST_TEXT)}`,
    ];
  });
  return listText(json, json.records.length, lines);
}

export function historyTable(investigation: Investigation, history: History, uri: string): AnswerTable {
  const name = pathOf(history.identity);
  const rows = foldRepeats(investigation, history.refs);
  const { summary, notes } = wordsFor(investigation, history);
  const hasSeveralLogs = investigation.logs.length > 1;
  const openAll: Label = {
    text: 'Open all as a view',
    action: { type: 'filter', uri, criteria: [{ by: 'object', value: name }] },
  };
  return {
    title: `History: ${singleLine(name)}`,
    summary,
    notes: [...rowLimitNote(rows.length), ...notes],
    links:
      rows.length > 0 ? [openAll] : history.similar.slice(0, MAX_SUGGESTIONS).map((other) => historyLink(uri, other)),
    columns: [
      { title: 'Time', type: 'short' },
      ...(hasSeveralLogs ? [{ title: 'Log', type: 'short' } as const] : []),
      { title: 'Level', type: 'short' },
      { title: 'Message', type: 'message' },
      { title: 'Times', tooltip: 'Repeats are folded into their first record', type: 'number' },
    ],
    rows: rows.slice(0, MAX_ROWS).map((row, n) => {
      const { source, record } = row.first;
      const time = investigation.time(row.first);
      return [
        cell({ text: formatClock(time), tooltip: formatTimestamp(time) }, n),
        ...(hasSeveralLogs ? [cell({ text: logNames(investigation)[source], tone: 'muted' })] : []),
        levelCell(investigation.logs[source].level(record)),
        messageCell(investigation, row.first, uri),
        repeatsCell(investigation, row, uri),
      ];
    }),
  };
}

function requestGist(investigation: Investigation, ref: Ref): string | undefined {
  const log = investigation.logs[ref.source];
  return log.isTrace(ref.record) || log.format(ref.record) === 'audit' ? recordGist(investigation, ref) : undefined;
}

function messageCell(investigation: Investigation, ref: Ref, uri: string): Cell {
  const record = investigation.record(ref);
  const text = requestGist(investigation, ref) ?? (matchText(record) || record.text);
  const action = reveal(investigation, uri, ref);
  return cell({ text: truncate(singleLine(text), LONGEST_TEXT), tooltip: placeOf(investigation, ref), action });
}

function repeatsCell(investigation: Investigation, { last, count }: Repeats, uri: string): Cell {
  if (count === 1) return { labels: [], value: 1 };
  const tooltip = `Go to the last: ${[formatClock(investigation.time(last)), placeOf(investigation, last)].filter(Boolean).join(', ')}`;
  return cell({ text: `${formatCount(count)} ×`, tooltip, action: reveal(investigation, uri, last) }, count);
}

function wordsFor(investigation: Investigation, history: History): Pick<ListJson, 'summary' | 'notes'> {
  const { identity, refs } = history;
  const gaps = gapsIn(investigation);
  if (refs.length === 0) return { summary: whyEmpty(history), notes: gaps };
  const { name, namespace, namespaces, uids, containerIds } = identity;
  const when = formatPeriod(refs.map((ref) => investigation.time(ref)).map((time) => ({ start: time, end: time })));
  const ids = [
    uids.size > 0 && plural(uids.size, 'UID'),
    containerIds.size > 0 && plural(containerIds.size, 'container id'),
  ];
  const through = ['its name', ...ids.filter((part) => part !== false)];
  const notes = [
    !namespace &&
      namespaces.size > 1 &&
      `The name is in the namespaces ${listOf([...namespaces], MAX_SUGGESTIONS)}. For one of them, ask for ${[...namespaces][0]}/${name}.`,
    uids.size > 1 && `The name has had ${plural(uids.size, 'UID')}, so these records are about several objects.`,
    Math.max(uids.size, containerIds.size) === MAX_IDS && `Only the first ${formatCount(MAX_IDS)} ids were followed.`,
  ];
  return {
    summary: `${plural(refs.length, 'record')} about ${pathOf(identity)}${when && `, ${when}`}, found by ${listOf(through)}.`,
    notes: [...notes.filter((note) => note !== false), ...gaps],
  };
}

function whyEmpty({ identity, outsidePeriod, similar }: History): string {
  const path = pathOf(identity);
  if (outsidePeriod > 0)
    return `No record names ${path} in that period. ${plural(outsidePeriod, 'record')} outside it do.`;
  const hint = similar.length > 0 ? ` Similar names: ${listOf(similar, MAX_SUGGESTIONS)}.` : '';
  return `No record names ${path}.${hint}`;
}
