// Paging through a log a window at a time, and through the merged view of a set.

import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { MergedSpec, ViewSpec, WindowSpec, WindowTarget } from '../../protocol/server/views';
import { mergedOrder } from '../../query/timeline/mergedOrder';
import { recordsIn } from './window';

/** The record that a move from window `from` leads to. Past either end of the log, its number is out of range. */
export function windowTarget(
  investigation: Investigation,
  source: number,
  from: WindowSpec | undefined,
  to: WindowTarget,
): Ref | undefined {
  const log = investigation.logs.at(source);
  if (!log) return undefined;
  if (to === 'worst') return investigation.incidents.at(0)?.best ?? { source, record: 0 };
  if (to === 'end') return { source, record: log.count - 1 };
  if (typeof to === 'object')
    return { source, record: Math.max(0, log.firstRecordFrom({ line: to.line + 1, character: 0 }) - 1) };
  if (!from) return undefined;
  const [first, past] = recordsIn(log, from);
  return { source, record: to === 'next' ? past : first - 1 };
}

/** The record that a move in the merged view leads to. Undefined past either end. */
export function mergedTarget(
  investigation: Investigation,
  from: ViewSpec | undefined,
  to: Extract<WindowTarget, string>,
): Ref | undefined {
  const worst = investigation.verdict.lead ?? investigation.incidents.at(0);
  if (to === 'worst' && worst) return worst.best;
  const order = mergedOrder(investigation);
  const [first, past] = order.ranksIn(from?.kind === 'merged' ? from.page : 0);
  const rank = { worst: 0, end: order.count - 1, next: past, previous: first - 1 }[to];
  return rank >= 0 && rank < order.count ? order.refAt(rank) : undefined;
}

/** How many records come before and after a page. */
export function recordsOutside(
  investigation: Investigation,
  view: WindowSpec | MergedSpec,
): { earlier: number; later: number } {
  const { count } = view.kind === 'window' ? investigation.logs[view.source] : mergedOrder(investigation);
  const [first, past] =
    view.kind === 'window'
      ? recordsIn(investigation.logs[view.source], view)
      : mergedOrder(investigation).ranksIn(view.page);
  return { earlier: first, later: count - past };
}
