// Parts of the tables that the editor shows.
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { LEVELS, type Level } from '../../log/head';
import type { Action, Cell, Label } from '../../protocol/server/answers';
import { lastingLinkTo } from '../../query/labels/fingerprint';
import { formatCount } from '../../util/wording';

export const MAX_ROWS = 500;

const TONES: Record<Level, Label['tone']> = {
  unknown: 'muted',
  info: 'muted',
  warning: 'warning',
  error: 'error',
  fatal: 'error',
};

export function cell(label: Label, value?: number): Cell {
  return { labels: [label], value };
}

export function countCell(count: number, tone?: Label['tone']): Cell {
  return cell({ text: formatCount(count), tone: count === 0 ? 'muted' : tone }, count);
}

export function levelCell(level: Level): Cell {
  return cell({ text: level === 'unknown' ? '' : level, tone: TONES[level] }, LEVELS.indexOf(level));
}

export function reveal(investigation: Investigation, uri: string, ref: Ref): Action {
  return { type: 'reveal', link: lastingLinkTo(investigation, uri, ref) };
}

export function rowLimitNote(total: number): string[] {
  return total > MAX_ROWS ? [`Only the first ${MAX_ROWS} of ${formatCount(total)} rows are shown.`] : [];
}

export function historyLink(uri: string, name: string): Label {
  return {
    text: name,
    tooltip: 'Show the history of this object',
    action: { type: 'ask', question: { kind: 'history', uri, name } },
  };
}
