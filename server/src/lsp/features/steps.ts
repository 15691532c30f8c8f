import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { inFileOrder, type Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { Position } from '../../protocol/common';
import { FileDocument } from '../../query/document/fileDocument';
import type { Located, LogDocument } from '../../query/document/logDocument';
import { singleLine } from '../../query/labels/singleLine';
import { relationFor, relationKeyAt, relationKeysOf } from '../../query/relations/relations';
import { isViewUri } from '../../render/views/viewUri';
import { firstIndex } from '../../util/search';
import { formatCount } from '../../util/wording';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';
import { placesOf } from '../places';

/** The extension's own jumps: to a linked record, along a relation, and from incident to incident. */
export function provideSteps(context: Context): void {
  const { workspace } = context;

  onCustomRequest(context, 'klog/place', async ({ uri, ...ref }) => {
    const document =
      (isViewUri(uri) && (await workspace.document(uri))) || new FileDocument(await workspace.investigation(uri));
    const exists = ref.record >= 0 && ref.record < document.investigation.logs[ref.source]?.count;
    const [place] = exists ? await placesOf(context, { uri, document }, [ref]) : [];
    if (!place) throw new ResponseError(LSPErrorCodes.RequestFailed, 'That record is no longer in the log.');
    return place;
  });

  onCustomRequest(context, 'klog/relations', async ({ uri, at }) => {
    const document = await workspace.document(uri);
    const located = document && recordNear(document, at);
    if (!located) return [];
    return relationKeysOf(document.investigation, located).flatMap((key) => {
      const relation = relationFor(document.investigation, key, located.ref);
      if (!relation) return [];
      const { phrase, detail, refs, capped } = relation;
      return { key, phrase, detail, count: refs.length, capped };
    });
  });

  onCustomRequest(context, 'klog/stepRelated', async ({ uri, at, direction, relation: followed }) => {
    const document = await workspace.document(uri);
    const located = document && recordNear(document, at);
    if (!located) return null;
    const { investigation } = document;
    const relation =
      (followed && relationFor(investigation, followed, located.ref)) ??
      relationFor(investigation, relationKeyAt(investigation, located), located.ref);
    if (!relation?.refs.length) return null;
    const { capped, phrase, detail, key } = relation;
    const order = readingOrder(investigation);
    const refs = relation.refs.toSorted(order);
    const n = neighbour(refs, located.ref, direction, order);
    // A value may stand far to the right, and a jump there would scroll the times out of sight.
    const [place] = await placesOf(context, { uri, document }, [refs[n]]);
    const count = formatCount(refs.length);
    const status = `${capped ? `One of ${count}+` : `${formatCount(n + 1)} of ${count}`} ${phrase}`;
    return place ? { place, status, detail, relation: key } : null;
  });

  onCustomRequest(context, 'klog/stepIncident', async ({ uri, at, direction }) => {
    const document = await workspace.document(uri);
    const located = document && recordNear(document, at);
    if (!located) return null;
    const order = readingOrder(document.investigation);
    // Incidents that share their best record make one stop, which the worse one names.
    const stops = document.investigation.incidents
      .toSorted((a, b) => order(a.best, b.best))
      .filter(({ best }, n, all) => n === 0 || inFileOrder(all[n - 1].best, best) !== 0);
    if (stops.length === 0) return null;
    const bests = stops.map(({ best }) => best);
    const n = neighbour(bests, located.ref, direction, order);
    const [place] = await placesOf(context, { uri, document }, [bests[n]]);
    const status = `Incident ${formatCount(n + 1)} of ${formatCount(stops.length)}`;
    return place ? { place, status, detail: singleLine(stops[n].title) } : null;
  });
}

/** The record at a position; on a blank line, the one before it. */
function recordNear(document: LogDocument, at: Position): Located | undefined {
  if (document.rowCount === 0) return undefined;
  return document.locate(at) ?? { ...document.show(Math.max(0, document.firstRowFrom(at) - 1)), offset: 0 };
}

type Order = (a: Ref, b: Ref) => number;

/** One log is read from top to bottom, several by time. */
function readingOrder(investigation: Investigation): Order {
  if (investigation.logs.length === 1) return inFileOrder;
  const timeOf = (ref: Ref): number => investigation.time(ref) || 0;
  return (a, b) => timeOf(a) - timeOf(b) || inFileOrder(a, b);
}

/** The index of the record after or before `from`, wrapping around. */
function neighbour(refs: readonly Ref[], from: Ref, direction: 1 | -1, order: Order): number {
  const n =
    direction > 0
      ? firstIndex(refs.length, (i) => order(refs[i], from) > 0)
      : firstIndex(refs.length, (i) => order(refs[i], from) >= 0) - 1;
  return (n + refs.length) % refs.length;
}
