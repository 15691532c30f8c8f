import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { FileDocument } from '../../query/document/fileDocument';
import { filterChoices } from '../../query/filter/choices';
import { FilterError } from '../../query/filter/criteria';
import { MAX_FILTERED_RECORDS } from '../../query/filter/filter';
import { parseViewUri, viewUri, type ViewAddress } from '../../render/views/viewUri';
import { spanOf } from '../../util/intervals';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';
import { placesOf } from '../places';

export function provideFilters(context: Context): void {
  const { workspace } = context;

  onCustomRequest(context, 'klog/filterChoices', async ({ uri, at }) => {
    const found = at && (await workspace.record({ uri, at }));
    const investigation = found?.investigation ?? (await workspace.investigation(workspace.scopeOf(uri)));
    const span = spanOf(investigation.periods);
    return { choices: filterChoices(investigation, found?.ref), span: Number.isNaN(span.start) ? null : span };
  });

  onCustomRequest(context, 'klog/filter', async ({ uri, criteria, context: around }, signal) => {
    const origin = parseViewUri(uri);
    const earlier = origin?.view.kind === 'filtered' ? origin.view.criteria : [];
    const address: ViewAddress = {
      parent: origin?.parent ?? workspace.scopeOf(uri),
      view: { kind: 'filtered', criteria: [...earlier, ...criteria], context: around },
    };
    try {
      const { rowCount } = await workspace.view(address, signal);
      return { uri: viewUri(address), count: rowCount, isCapped: rowCount === MAX_FILTERED_RECORDS };
    } catch (error) {
      if (signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.');
      throw error instanceof FilterError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
    }
  });

  onCustomRequest(context, 'klog/original', async (target) => {
    const found = await workspace.record(target);
    if (!found) return null;
    const log = {
      uri: parseViewUri(target.uri)?.parent ?? target.uri,
      document: new FileDocument(found.investigation),
    };
    return (await placesOf(context, log, [found.ref])).at(0) ?? null;
  });
}
