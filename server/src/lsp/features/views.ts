import { ErrorCodes, ResponseError } from 'vscode-languageserver';
import { isViewSpec } from '../../render/views/selections';
import { isViewUri, parseViewUri, type ViewAddress } from '../../render/views/viewUri';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';

export function provideViews(context: Context): void {
  const { logDocuments, places, viewOpener } = context;

  onCustomRequest(context, 'klog/viewText', async ({ uri }) => (await logDocuments.view(addressOf(uri))).text());

  onCustomRequest(context, 'klog/openView', async ({ uri, view, at }) => {
    if (!isViewSpec(view)) throw new ResponseError(ErrorCodes.InvalidParams, 'There is no such kind of view.');
    const from = isViewUri(uri) ? await logDocuments.view(addressOf(uri)) : await logDocuments.file(uri);
    return viewOpener.open(from, view, at);
  });

  onCustomRequest(context, 'klog/file', async ({ uri, at }) => (await places.inFile(uri, at)) ?? null);

  onCustomRequest(context, 'klog/window', async ({ uri, to }) => (await viewOpener.openWindow(uri, to)) ?? null);
}

function addressOf(uri: string): ViewAddress {
  const address = parseViewUri(uri);
  if (!address) throw new ResponseError(ErrorCodes.InvalidParams, `${uri} does not name a view of a log.`);
  return address;
}
