import type { Ref } from '../../diagnose/incident';
import type { Comparison, Runs } from '../../query/compare/compare';
import { changePhrase, representativeGroup } from '../../query/compare/incidentChanges';
import type { TimedIncident } from '../../query/compare/sideBySide';
import { formatLocation, locationOf } from '../../query/labels/location';
import { formatCount, formatDuration, truncate } from '../../util/wording';
import { escapeControls } from '../terminal';

const MAX_TEXT_ROWS = 20;

export function comparisonText({ verdict, incidents, sideBySide, messages }: Comparison, { good, bad }: Runs): string {
  const place = (ref: Ref, isBad: boolean): string => formatLocation(locationOf(isBad ? bad : good, ref));
  const section = <T>(title: string, rows: T[], linesOf: (row: T) => string[]): string[] => {
    const more =
      rows.length > MAX_TEXT_ROWS
        ? [`and ${formatCount(rows.length - MAX_TEXT_ROWS)} more; --format json has them`]
        : [];
    return rows.length === 0
      ? []
      : ['', title, ...[...rows.slice(0, MAX_TEXT_ROWS).flatMap(linesOf), ...more].map((line) => `  ${line}`)];
  };
  const since = (side?: TimedIncident): string =>
    (side && !Number.isNaN(side.sinceStart) ? `+${formatDuration(side.sinceStart)}` : side ? 'yes' : '-').padEnd(14);
  const notable = messages.filter((row) => !row.isRoutine);
  const lines = [
    verdict,
    ...section('Incidents', incidents, (row) => [
      `${row.change.padEnd(8)}${changePhrase(row)}`,
      `${' '.repeat(8)}${place(representativeGroup(row).worst.best, row.bad !== undefined)}`,
    ]),
    ...section('Time since start, in the good run and the bad', sideBySide, (row) => [
      `${since(row.good)}${since(row.bad)}${(row.bad ?? row.good)?.incident.title}`,
    ]),
    ...section('Messages', notable, (row) => [
      `${row.change.padEnd(6)}${`${formatCount(row.good.count)} -> ${formatCount(row.bad.count)}`.padEnd(12)}${truncate(row.shape, 140)}`,
      `${' '.repeat(18)}${place(row.bad.refs.at(0) ?? row.good.refs[0], row.bad.count > 0)}`,
    ]),
    ...(messages.length > notable.length
      ? ['', `${formatCount(messages.length - notable.length)} routine messages differ too; --format json has them.`]
      : []),
  ];
  return `${lines.map(escapeControls).join('\n')}\n`;
}
