// The JSON of `check` and `compare`, with one page of one list.
import type { Investigation } from '../../diagnose/investigation';
import type { Comparison, Runs } from '../../query/compare/compare';
import { comparisonJson } from '../compare/json';
import { jsonReport } from '../report/json';
import { rowsOn, type Answer, type Page, type Quotes } from './answer';

export const COMPARISON_PARTS = ['troubles', 'messages'] as const;
const MAX_EVIDENCE = 3;

export function reportPart(investigation: Investigation, page: Page): Answer<object> {
  const { incidents } = investigation;
  const rows = rowsOn(incidents, page);
  return {
    json: { ...jsonReport(investigation, rows, MAX_EVIDENCE), total: incidents.length },
    quotes: [[investigation, rows.map(({ best }) => best)]],
  };
}

export function comparisonPart(
  whole: Comparison,
  runs: Runs,
  part: (typeof COMPARISON_PARTS)[number],
  page: Page,
): Answer<object> {
  const isTroubles = part === 'troubles';
  const comparison = {
    ...whole,
    incidents: isTroubles ? rowsOn(whole.incidents, page) : [],
    messages: isTroubles ? [] : rowsOn(whole.messages, page),
    sideBySide: [],
  };
  const json = comparisonJson(comparison, runs, MAX_EVIDENCE);
  const total = isTroubles ? whole.incidents.length : whole.messages.length;
  return {
    json: { version: 1, verdict: whole.verdict, total, [part]: json[part] },
    quotes: comparisonQuotes(comparison, runs),
  };
}

export function comparisonQuotes({ messages }: Comparison, runs: Runs): Quotes {
  return (['good', 'bad'] as const).map((run) => [runs[run], messages.flatMap((row) => row[run].refs)]);
}
