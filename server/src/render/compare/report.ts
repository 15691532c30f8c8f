import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { Recurring } from '../../diagnose/recurring';
import { changePhrase, eitherOf, type Comparison, type Timed } from '../../query/compare/compare';
import type { Tally } from '../../query/compare/messages';
import { formatCount, formatDuration, truncate } from '../../util/wording';
import { jsonIncident, locationOf } from '../report/json';
import { escapeControls } from '../terminal';

const MOST_TEXT_ROWS = 20;

export interface Runs {
  good: Investigation;
  bad: Investigation;
}

/** The public JSON of `compare`. Fields may be added; none may change or go. */
export function comparisonJson({ verdict, troubles, sideBySide, messages }: Comparison, { good, bad }: Runs): object {
  const trouble = (run: Investigation, side?: Recurring): object | null =>
    side ? { incidents: side.incidents.length, count: side.count, worst: jsonIncident(run, side.worst) } : null;
  const timed = (run: Investigation, side?: Timed): object | null =>
    side ? { sinceStartMs: Math.round(side.sinceStart), incident: jsonIncident(run, side.incident) } : null;
  const tally = (run: Investigation, { count, refs }: Tally): object => ({
    count,
    locations: refs.map((ref) => locationOf(run, ref)),
  });
  return {
    version: 1,
    verdict,
    troubles: troubles.map((row) => {
      const { kind, webhook } = eitherOf(row).worst;
      return { change: row.change, kind, webhook, good: trouble(good, row.good), bad: trouble(bad, row.bad) };
    }),
    sideBySide: sideBySide.map((row) => ({ good: timed(good, row.good), bad: timed(bad, row.bad) })),
    messages: messages.map((row) => ({
      change: row.change,
      shape: row.shape,
      routine: row.isRoutine,
      good: tally(good, row.good),
      bad: tally(bad, row.bad),
    })),
  };
}

export function comparisonText({ verdict, troubles, sideBySide, messages }: Comparison, { good, bad }: Runs): string {
  const place = (ref: Ref, isBad: boolean): string => {
    const { path, line, column } = locationOf(isBad ? bad : good, ref);
    return `${path}:${line}:${column}`;
  };
  const section = <T>(title: string, rows: T[], linesOf: (row: T) => string[]): string[] => {
    const more =
      rows.length > MOST_TEXT_ROWS
        ? [`and ${formatCount(rows.length - MOST_TEXT_ROWS)} more; --format json has them`]
        : [];
    return rows.length === 0
      ? []
      : ['', title, ...[...rows.slice(0, MOST_TEXT_ROWS).flatMap(linesOf), ...more].map((line) => `  ${line}`)];
  };
  const since = (side?: Timed): string =>
    (side && !Number.isNaN(side.sinceStart) ? `+${formatDuration(side.sinceStart)}` : side ? 'yes' : '-').padEnd(14);
  const telling = messages.filter((row) => !row.isRoutine);
  const lines = [
    verdict,
    ...section('Incidents', troubles, (row) => [
      `${row.change.padEnd(8)}${changePhrase(row)}`,
      `${' '.repeat(8)}${place(eitherOf(row).worst.best, row.bad !== undefined)}`,
    ]),
    ...section('Time since start, in the good run and the bad', sideBySide, (row) => [
      `${since(row.good)}${since(row.bad)}${(row.bad ?? row.good)?.incident.title}`,
    ]),
    ...section('Messages', telling, (row) => [
      `${row.change.padEnd(6)}${`${formatCount(row.good.count)} -> ${formatCount(row.bad.count)}`.padEnd(12)}${truncate(row.shape, 140)}`,
      `${' '.repeat(18)}${place(row.bad.refs.at(0) ?? row.good.refs[0], row.bad.count > 0)}`,
    ]),
    ...(messages.length > telling.length
      ? ['', `${formatCount(messages.length - telling.length)} routine messages differ too; --format json has them.`]
      : []),
  ];
  return `${lines.map(escapeControls).join('\n')}\n`;
}
