import { Range, type CodeLens } from 'vscode-languageserver';
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { ViewSpec, WindowSpec, WindowTarget } from '../../protocol/server/views';
import { showRef, type LogDocument } from '../../query/document/logDocument';
import { mergedOrder } from '../../query/timeline/mergedOrder';
import { mergedAround } from '../../render/views/merged';
import { isViewUri, parseViewUri, windowAt } from '../../render/views/viewUri';
import { recordsIn, windowAround } from '../../render/views/window';
import { plural } from '../../util/wording';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';
import { viewShowing } from '../places';
import { clientCommand } from './restoreOffer';

/** Paging through a log a window at a time, and through a set's merged view. */
export function provideWindows(context: Context): void {
  const { workspace } = context;

  onCustomRequest(context, 'klog/window', async ({ uri, to }) => {
    const file = isViewUri(uri) ? undefined : await workspace.fileDocument(uri);
    const investigation = file?.investigation ?? (await workspace.investigation(uri));
    const parent = workspace.rootOf(investigation);
    const from = parseViewUri(uri)?.view;
    const source = from && 'source' in from ? from.source : uri === parent ? undefined : file?.source;
    const isMerged = workspace.isSet(parent) && source === undefined && typeof to !== 'object';
    const ref = isMerged
      ? mergedRecordFor(investigation, from, to)
      : recordFor(investigation, source ?? 0, windowAt(uri), to);
    const log = ref && investigation.logs[ref.source];
    if (!log || !(ref.record >= 0 && ref.record < log.count)) return null;
    const view = isMerged ? mergedAround(investigation, ref) : windowAround(log, ref);
    const showing = await viewShowing(workspace, { parent, view });
    const shown = showRef(showing.document, ref);
    if (!shown) return null;
    const offset = typeof to === 'object' ? shown.record.map.offsetOfLine(to.line) : 0;
    const position = shown.map.positionAt(offset ?? 0);
    return { uri: showing.uri, range: { start: position, end: position } };
  });
}

function mergedRecordFor(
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

/** The record may lie outside its log. */
function recordFor(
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

/** At a window's top and bottom, the way on and how much lies there. */
export function pagingLenses(document: LogDocument, uri: string): CodeLens[] {
  const view = parseViewUri(uri)?.view;
  if (view?.kind !== 'window' && view?.kind !== 'merged') return [];
  const { investigation } = document;
  const { count } = view.kind === 'window' ? investigation.logs[view.source] : mergedOrder(investigation);
  const [first, past] =
    view.kind === 'window'
      ? recordsIn(investigation.logs[view.source], view)
      : mergedOrder(investigation).ranksIn(view.page);
  const end = document.rowCount === 0 ? 0 : document.lineSpan(document.rowCount - 1)[1] + 1;
  const lenses: CodeLens[] = [];
  if (first > 0) {
    const title = `$(arrow-up)\u00a0Previous window (${plural(first, 'earlier record')})`;
    lenses.push({
      range: Range.create(0, 0, 0, 0),
      command: clientCommand(title, 'klogAnalyzer.previousWindow', [uri]),
    });
  }
  if (past < count) {
    const title = `$(arrow-down)\u00a0Next window (${plural(count - past, 'later record')})`;
    lenses.push({
      range: Range.create(end, 0, end, 0),
      command: clientCommand(title, 'klogAnalyzer.nextWindow', [uri]),
    });
  }
  return lenses;
}
