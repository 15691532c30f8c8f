import { ErrorCodes, ResponseError } from 'vscode-languageserver';
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { ViewSpec } from '../../protocol/server/views';
import { showRef } from '../../query/document/logDocument';
import { mergedAround } from '../../render/views/merged';
import { isViewSpec } from '../../render/views/selections';
import { isViewUri, parseViewUri, type ViewAddress } from '../../render/views/viewUri';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';
import { viewShowing } from '../places';

export function provideViews(context: Context): void {
  const { workspace } = context;

  onCustomRequest(context, 'klog/viewText', async ({ uri }) => (await workspace.view(addressOf(uri))).text());

  onCustomRequest(context, 'klog/openView', async ({ uri, view, at }) => {
    if (!isViewSpec(view)) throw new ResponseError(ErrorCodes.InvalidParams, 'There is no such kind of view.');
    const from = isViewUri(uri) ? await workspace.view(addressOf(uri)) : await workspace.fileDocument(uri);
    const parent = workspace.rootOf(from.investigation);
    const located = at && from.locate(at);
    const ref = located?.ref ?? (from.rowCount > 0 ? from.refAt(0) : undefined);
    const { uri: shown, document: target } = await viewShowing(workspace, {
      parent,
      view: ref && workspace.isSet(parent) ? viewHolding(from.investigation, view, ref) : view,
    });
    const position = (located && showRef(target, located.ref)?.map.positionAt(located.offset)) ?? {
      line: 0,
      character: 0,
    };
    return { uri: shown, range: { start: position, end: position } };
  });
}

/** In a set, the record decides which log is restored and which page is merged. */
function viewHolding(investigation: Investigation, view: ViewSpec, ref: Ref): ViewSpec {
  if (view.kind === 'restored') return { kind: 'restored', source: ref.source };
  return view.kind === 'merged' ? mergedAround(investigation, ref) : view;
}

function addressOf(uri: string): ViewAddress {
  const address = parseViewUri(uri);
  if (!address) throw new ResponseError(ErrorCodes.InvalidParams, `${uri} does not name a view of a log.`);
  return address;
}
