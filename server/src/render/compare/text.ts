import type { Ref } from '../../diagnose/incident';
import type { Comparison, Runs } from '../../query/compare/compare';
import { changePhrase, representativeGroup } from '../../query/compare/incidentChanges';
import { timedPhrase } from '../../query/compare/sideBySide';
import { formatLocation, locationOf } from '../../query/labels/location';
import { formatCount, truncate } from '../../util/wording';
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
  const notable = messages.filter((row) => !row.isRoutine);
  const lines = [
    verdict,
    ...section('Incidents', incidents, (row) => [
      `${row.change.padEnd(8)}${changePhrase(row)}`,
      `${' '.repeat(8)}${place(representativeGroup(row).worst.best, row.bad !== undefined)}`,
    ]),
    ...section('Incidents by time since start', sideBySide, (row) => [
      `${row.change.padEnd(8)}${(row.bad ?? row.good)?.incident.title}`,
      `${' '.repeat(8)}bad run: ${timedPhrase(row.bad, row.good)}; good run: ${timedPhrase(row.good, row.bad)}`,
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
