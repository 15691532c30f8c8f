import type { Ref } from '../diagnose/incident';
import type { Investigation } from '../diagnose/investigation';
import type { Place, Position } from '../protocol/common';
import type { Filter, FilterResult, ViewSpec, WindowTarget } from '../protocol/server/views';
import { showRef, type LogDocument } from '../query/document/logDocument';
import { MAX_FILTERED_RECORDS } from '../query/filter/filter';
import { findRecord } from '../query/labels/fingerprint';
import { mergedAround } from '../render/views/merged';
import { mergedTarget, windowTarget } from '../render/views/paging';
import { isViewUri, parseViewUri, viewUri, windowAt, type ViewAddress } from '../render/views/viewUri';
import { windowAround } from '../render/views/window';
import type { LogDocuments } from './logDocuments';
import type { Workspace } from './workspace';

/** Works out which view a command should open, and where in that view the cursor goes. */
export class ViewOpener {
  readonly #workspace: Workspace;
  readonly #documents: LogDocuments;

  constructor(workspace: Workspace, documents: LogDocuments) {
    this.#workspace = workspace;
    this.#documents = documents;
  }

  /** A view of the session of `from`, with the cursor on the text that is at position `at` in `from`. */
  async open(from: LogDocument, view: ViewSpec, at?: Position): Promise<Place> {
    const parent = this.#workspace.uriOf(from.investigation);
    const located = at && from.locate(at);
    const ref = located?.ref ?? (from.rowCount > 0 ? from.refAt(0) : undefined);
    const { uri, document } = await this.#documents.viewWithUri({
      parent,
      view: ref && this.#workspace.isSet(parent) ? viewContaining(from.investigation, view, ref) : view,
    });
    const position = located && showRef(document, located.ref)?.map.positionAt(located.offset);
    return cursorAt(uri, position ?? { line: 0, character: 0 });
  }

  /**
   * Finds `to` in a window of the log, or for a log set in a page of the merged view. `uri` is the log or one of its
   * views. Undefined if there is no record at `to`.
   */
  async openWindow(uri: string, to: WindowTarget): Promise<Place | undefined> {
    const file = isViewUri(uri) ? undefined : await this.#documents.file(uri);
    const investigation = file?.investigation ?? (await this.#workspace.investigation(uri));
    const parent = this.#workspace.uriOf(investigation);
    const from = parseViewUri(uri)?.view;
    const logIndex = from && 'source' in from ? from.source : uri === parent ? undefined : file?.source;
    const isMerged = this.#workspace.isSet(parent) && logIndex === undefined && typeof to !== 'object';
    const ref = isMerged
      ? mergedTarget(investigation, from, to)
      : windowTarget(investigation, logIndex ?? 0, windowAt(uri), to);
    if (!ref || !findRecord(investigation, ref)) return undefined;
    const view = isMerged ? mergedAround(investigation, ref) : windowAround(investigation.logs[ref.source], ref);
    const target = await this.#documents.viewWithUri({ parent, view });
    const shown = showRef(target.document, ref);
    if (!shown) return undefined;
    const offset = typeof to === 'object' ? shown.record.map.offsetOfLine(to.line) : 0;
    return cursorAt(target.uri, shown.map.positionAt(offset ?? 0));
  }

  /**
   * A filtered view of the log at `uri`. If `uri` is a filtered view already, its criteria are kept and the new ones
   * added.
   */
  async openFiltered(uri: string, { criteria, context }: Filter, signal?: AbortSignal): Promise<FilterResult> {
    const origin = parseViewUri(uri);
    const earlier = origin?.view.kind === 'filtered' ? origin.view.criteria : [];
    const address: ViewAddress = {
      parent: origin?.parent ?? this.#workspace.linkUriFor(uri),
      view: { kind: 'filtered', criteria: [...earlier, ...criteria], context },
    };
    const { rowCount } = await this.#documents.view(address, signal);
    return { uri: viewUri(address), count: rowCount, isCapped: rowCount === MAX_FILTERED_RECORDS };
  }
}

/** In a set, the record decides which log the restored view shows, and which page the merged view shows. */
function viewContaining(investigation: Investigation, view: ViewSpec, ref: Ref): ViewSpec {
  if (view.kind === 'restored') return { kind: 'restored', source: ref.source };
  return view.kind === 'merged' ? mergedAround(investigation, ref) : view;
}

function cursorAt(uri: string, position: Position): Place {
  return { uri, range: { start: position, end: position } };
}
