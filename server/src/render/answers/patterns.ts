import { incidentId } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { Level } from '../../log/head';
import type { AnswerTable, Cell, Label } from '../../protocol/server/answers';
import { namesIn } from '../../query/history/names';
import { formatLocation, locationOf, placeOf, type Location } from '../../query/labels/location';
import { investigationTitle } from '../../query/labels/logNames';
import type { Pattern, PatternStatus } from '../../query/patterns/pattern';
import type { Patterns } from '../../query/patterns/patterns';
import { sumBy } from '../../util/collections';
import { formatCount, formatPeriod, formatTimestamp, listOf, plural, truncate } from '../../util/wording';
import { rowsOn, type Answer, type ListJson, type Page } from './answer';
import { cell, countCell, historyLink, levelCell, MAX_ROWS, reveal, rowLimitNote } from './cells';
import { gapsIn } from './gaps';
import { listText, tableLines } from './listText';

const BARS = ' ▁▂▃▄▅▆▇█';
const MAX_NAMES = 3;

interface PatternsJson extends ListJson {
  patterns: {
    shape: string;
    count: number;
    level: Level;
    status: PatternStatus;
    incident?: string;
    start: string | null;
    end: string | null;
    plot: number[];
    location: Location;
  }[];
}

export function patternsJson(investigation: Investigation, found: Patterns, page: Page): Answer<PatternsJson> {
  const rows = rowsOn(found.patterns, page);
  const patterns = rows.map(({ shape, count, level, status, incident, start, end, plot, refs }) => ({
    shape,
    count,
    level,
    status,
    incident: incident && incidentId(incident),
    start: formatTimestamp(start) ?? null,
    end: formatTimestamp(end) ?? null,
    plot,
    location: locationOf(investigation, refs[0]),
  }));
  return {
    json: { version: 1, ...wordsFor(investigation, found), total: found.patterns.length, patterns },
    quotes: [[investigation, rows.map(({ refs }) => refs[0])]],
  };
}

export function patternsText(json: PatternsJson): string {
  const rows = json.patterns.flatMap(({ count, level, status, plot, shape, location }) => {
    const highest = Math.max(1, ...plot);
    const bars = plot.map((value) => BARS[Math.ceil((value / highest) * (BARS.length - 1))]).join('');
    return [
      [formatCount(count), level, status, `|${bars}|`, truncate(shape, 140)],
      ['', '', '', '', `  ${formatLocation(location)}`],
    ];
  });
  const titles = ['>Count', 'Level', 'Status', 'Over time', 'Message, and its first record'];
  return listText(json, json.patterns.length, tableLines(titles, rows));
}

export function patternsTable(investigation: Investigation, found: Patterns, uri: string): AnswerTable {
  const { summary, notes } = wordsFor(investigation, found);
  return {
    title: `Patterns: ${investigationTitle(investigation, uri)}`,
    summary,
    notes: [...rowLimitNote(found.patterns.length), ...notes],
    links: [],
    columns: [
      { title: 'Count', type: 'number' },
      { title: 'Level', type: 'short' },
      { title: 'Over time', tooltip: `${formatPeriod([found.period])}. Sorts by the first record.`, type: 'short' },
      { title: 'Status', type: 'short' },
      { title: 'Message', type: 'message' },
      { title: '', type: 'controls' },
    ],
    rows: found.patterns.slice(0, MAX_ROWS).map((pattern) => rowOf(investigation, pattern, uri)),
  };
}

function rowOf(investigation: Investigation, pattern: Pattern, uri: string): Cell[] {
  const { shape, count, level, status, incident, plot, start, refs, samples, isMixed } = pattern;
  const names = namesIn(investigation, samples)
    .slice(0, MAX_NAMES)
    .map((name) => historyLink(uri, name));
  const message: Label = {
    text: shape || '(empty)',
    tooltip: `Go to the first: ${placeOf(investigation, refs[0])}`,
    action: reveal(investigation, uri, refs[0]),
  };
  const controls: Label[] = [
    {
      text: 'Only',
      tooltip: 'Open a view of only these records',
      action: { type: 'filter', uri, criteria: [{ by: 'pattern', value: shape }] },
    },
    { text: 'Hide', tooltip: 'Open a view without these records', action: { type: 'hide', uri, shape } },
  ];
  return [
    countCell(count),
    levelCell(level),
    { labels: [], plot, value: start },
    cell({ text: status, tone: status === 'routine' ? 'muted' : undefined, tooltip: incident?.title }),
    { labels: [message, ...names] },
    { labels: isMixed ? [] : controls },
  ];
}

function wordsFor(investigation: Investigation, { patterns, period }: Patterns): Pick<ListJson, 'summary' | 'notes'> {
  const records = (some: Pattern[]): string =>
    plural(
      sumBy(some, ({ count }) => count),
      'record',
    );
  const shares = (['routine', 'explained', 'unknown'] as const)
    .map((status) => ({ status, count: patterns.filter((pattern) => pattern.status === status).length }))
    .filter(({ count }) => count > 0)
    .map(({ status, count }) => `${formatCount(count)} ${status}`);
  const when = formatPeriod([period]);
  const mixed = patterns.filter(({ isMixed }) => isMixed);
  return {
    summary:
      patterns.length === 0
        ? `There is no record${when && ` from ${when}`}.`
        : `${records(patterns)}${when && `, ${when},`} in ${plural(patterns.length, 'pattern')}: ${listOf(shares)}.`,
    notes: [
      ...(mixed.length > 0
        ? [`There are too many shapes to list, so ${records(mixed)} are counted as further messages.`]
        : []),
      ...gapsIn(investigation),
    ],
  };
}
