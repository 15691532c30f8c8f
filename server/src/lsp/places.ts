import { pathToFileURL } from 'node:url';
import type { Ref } from '../diagnose/incident';
import type { Investigation } from '../diagnose/investigation';
import type { Log } from '../log/log';
import type { Place, Range, RecordLink } from '../protocol/common';
import type { ViewSpec } from '../protocol/server/views';
import { FileDocument, sharesLines } from '../query/document/fileDocument';
import { headlineRange } from '../query/document/headline';
import { showRef, type DocumentWithUri, type ShownRecord } from '../query/document/logDocument';
import { logNames } from '../query/labels/logNames';
import { isViewUri, viewUri, windowAt, type ViewAddress } from '../render/views/viewUri';
import { lastRecordOffset, windowAround } from '../render/views/window';
import { FileSource } from '../source/fileSource';
import { formatCount } from '../util/wording';
import type { Context } from './context';
import type { Workspace } from './workspace';

/** From this size on, a log that is not on show already is opened a window at a time. */
const MAX_WHOLE_CHARS = 20 * 1024 ** 2;

function isPacked({ source }: Log): boolean {
  return source instanceof FileSource && source.isSpooled;
}

/** The file of one of a set's logs. Undefined if the editor cannot show it well. */
export function fileShowing(
  workspace: Workspace,
  investigation: Investigation,
  source: number,
): DocumentWithUri | undefined {
  const document = new FileDocument(investigation, source);
  const { log } = document;
  if (sharesLines(document) || isPacked(log)) return undefined;
  const open = workspace.documentAt(log.source.name);
  if (!open && lastRecordOffset(log) > MAX_WHOLE_CHARS) return undefined;
  return { uri: open?.uri ?? pathToFileURL(log.source.name).href, document };
}

/** Where a jump that starts in `from` shows a record. Undefined if no document can show it to this editor. */
async function documentShowing(
  { client, workspace }: Context,
  from: DocumentWithUri,
  ref: Ref,
): Promise<DocumentWithUri | undefined> {
  const { uri, document } = from;
  const holdsIt = document.rowOf(ref) !== undefined;
  if (!client.isExtension) return holdsIt ? from : undefined;
  const { investigation } = document;
  const root = workspace.rootOf(investigation);
  const log = investigation.logs[ref.source];
  const isLarge = lastRecordOffset(log) > MAX_WHOLE_CHARS;
  if (workspace.isSet(root)) {
    if (holdsIt && isViewUri(uri)) return from;
    const view: ViewSpec = isLarge || isPacked(log) ? windowAround(log, ref) : { kind: 'restored', source: ref.source };
    return fileShowing(workspace, investigation, ref.source) ?? viewShowing(workspace, { parent: root, view });
  }
  const isOutOfReach = !workspace.documents.get(root) && (workspace.isHeld(root) || isLarge || isPacked(log));
  // The editor draws only the start of a very long line.
  if (holdsIt && !sharesLines(document) && (uri !== root || !isOutOfReach)) return from;
  const view: ViewSpec = isOutOfReach || isLarge || windowAt(uri) ? windowAround(log, ref) : { kind: 'restored' };
  return viewShowing(workspace, { parent: root, view });
}

export async function viewShowing(workspace: Workspace, address: ViewAddress): Promise<DocumentWithUri> {
  const document = await workspace.view(address);
  const { parent, view } = address;
  const source = 'source' in view && workspace.isSet(parent) ? view.source : undefined;
  return { uri: viewUri(address, source === undefined ? parent : logNames(document.investigation)[source]), document };
}

/** Turns records into places to jump to. `rangesOf` picks the parts of each; its headline by default. */
export async function placesOf(
  context: Context,
  from: DocumentWithUri,
  refs: readonly Ref[],
  rangesOf: (shown: ShownRecord) => Range[] = (shown): Range[] => [headlineRange(shown)],
): Promise<Place[]> {
  const places: Place[] = [];
  for (const ref of refs) {
    const showing = await documentShowing(context, from, ref);
    const shown = showing && showRef(showing.document, ref);
    if (shown) for (const range of rangesOf(shown)) places.push({ uri: showing.uri, range });
  }
  return places;
}

/** A link into a flattened file leads to its restored view, so it names the line there. Undefined for any other link. */
export async function restoredPlace(
  context: Context,
  investigation: Investigation,
  link: RecordLink,
): Promise<string | undefined> {
  const document = new FileDocument(investigation, link.source);
  if (!context.client.isExtension || !sharesLines(document)) return undefined;
  const [place] = await placesOf(context, { uri: link.uri, document }, [link]);
  if (!place || windowAt(place.uri)) return undefined;
  const line = `line ${formatCount(place.range.start.line + 1)}`;
  return investigation.logs.length > 1 ? `${logNames(investigation)[link.source]}, ${line}` : line;
}
