// Searches outwards from a starting record within a budget, so that the work is bounded however large the logs are.
import { inFileOrder, type Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { Log } from '../../log/log';
import type { LogRecord } from '../../log/record';
import { firstIndex } from '../../util/search';

const MAX_RELATED = 500;
/**
 * The limits of one search, divided equally among the logs: records parsed, characters searched and index rows visited.
 */
const BUDGET = { parsed: 3000, characters: 64_000_000, rows: 2_000_000 };
const BLOCK_ROWS = 128;
/**
 * How many earlier records are checked for containing a matched line, since the lines of several records can
 * interleave.
 */
const INTERLEAVED_ROWS = 8;

export interface SearchQuery {
  /** A cheap test that every match passes: it has this source location, or a match of this global pattern. */
  prefilter: { site: string } | { needle: RegExp };
  matches(record: LogRecord): boolean;
}

export interface SearchResult {
  /** In file order. */
  refs: readonly Ref[];
  /** Whether the search stopped early, so that there may be more farther away. */
  capped: boolean;
}

export function search(investigation: Investigation, origin: Ref, query: SearchQuery): SearchResult {
  const time = investigation.time(origin);
  const parts = investigation.logs.map((log, source) => {
    const centre =
      source === origin.source
        ? origin.record
        : firstIndex(log.count, (record) => investigation.time({ source, record }) >= time);
    const { rows, capped } = searchLog(log, centre, query, 1 / investigation.logs.length);
    return { refs: rows.map((record) => ({ source, record })), capped };
  });
  return { refs: parts.flatMap(({ refs }) => refs).sort(inFileOrder), capped: parts.some(({ capped }) => capped) };
}

/** Cuts a result down to the `MAX_RELATED` records that are nearest to `origin` in file order. */
export function nearest(found: SearchResult, origin: Ref): SearchResult {
  const { refs } = found;
  if (refs.length <= MAX_RELATED) return found;
  const at = firstIndex(refs.length, (n) => inFileOrder(refs[n], origin) >= 0);
  const from = Math.max(0, Math.min(at - MAX_RELATED / 2, refs.length - MAX_RELATED));
  return { refs: refs.slice(from, from + MAX_RELATED), capped: true };
}

function searchLog(log: Log, centre: number, query: SearchQuery, share: number): { rows: number[]; capped: boolean } {
  const { prefilter } = query;
  const site = 'site' in prefilter ? log.index.sites.values.indexOf(prefilter.site) : -1;
  const rows = new Set<number>();
  let [low, high, parsed] = [centre, centre, 0];
  const isOverBudget = (): boolean =>
    rows.size >= MAX_RELATED * share ||
    parsed >= BUDGET.parsed * share ||
    high - low >= BUDGET.rows * share ||
    ('needle' in prefilter &&
      startOf(log, Math.min(high, log.count - 1)) - startOf(log, low) >= BUDGET.characters * share);

  while (low > 0 || high < log.count) {
    if (isOverBudget()) break;
    const searchesForward = high < log.count && (low === 0 || high - centre <= centre - low);
    const [from, to] = searchesForward
      ? [high, Math.min(log.count, high + BLOCK_ROWS)]
      : [Math.max(0, low - BLOCK_ROWS), low];
    [low, high] = [Math.min(low, from), Math.max(high, to)];
    for (const row of 'needle' in prefilter
      ? rowsContaining(log, prefilter.needle, from, to)
      : rowsFromSite(log, site, from, to)) {
      parsed++;
      if (query.matches(log.record(row))) rows.add(row);
    }
  }
  return { rows: [...rows], capped: low > 0 || high < log.count };
}

function startOf(log: Log, row: number): number {
  return row < log.count ? log.index.first.start.get(row) : Infinity;
}

function rowsFromSite(log: Log, site: number, from: number, to: number): number[] {
  const rows: number[] = [];
  for (let row = from; row < to; row++) if (log.index.site.get(row) === site) rows.push(row);
  return rows;
}

/** The rows from `from` up to `to` whose text may have a match of the global pattern `needle`. */
export function rowsContaining(log: Log, needle: RegExp, from: number, to: number): Iterable<number> {
  // The file's text does not have a word that a terminal has broken.
  if (log.hardWrapping) return Array.from({ length: to - from }, (_, n) => from + n);
  const base = startOf(log, from);
  const text = log.source.read(base, startOf(log, to));
  const rows = new Set<number>();
  needle.lastIndex = 0;
  for (let match; (match = needle.exec(text));) {
    const offset = base + match.index;
    const row = from + Math.max(0, firstIndex(to - from, (n) => startOf(log, from + n) > offset) - 1);
    const line = log.index.first.line.get(row);
    for (let earlier = Math.max(0, row - INTERLEAVED_ROWS); earlier < row; earlier++) {
      if (log.index.lineSpan(earlier)[1] > line) rows.add(earlier);
    }
    rows.add(row);
    if (row + 1 === to) break;
    needle.lastIndex = Math.max(needle.lastIndex, startOf(log, row + 1) - base);
  }
  return rows;
}
