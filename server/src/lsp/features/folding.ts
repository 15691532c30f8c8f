import { FoldingRangeKind } from 'vscode-languageserver';
import { foldsOf, type Fold } from '../../query/document/folds';
import type { LogDocument } from '../../query/document/logDocument';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';

/** VS Code's default limit. Given more folds than this, VS Code drops the nested folds or all of them. */
const MAX_FOLDS = 5000;

export function provideFolding(context: Context): void {
  const folds = (document: LogDocument): Fold[] =>
    foldsOf(document, context.client.capabilities.textDocument?.foldingRange?.rangeLimit ?? MAX_FOLDS);

  context.connection.onFoldingRanges(({ textDocument }, token) =>
    context.withDocument(textDocument.uri, token, [], (document) =>
      folds(document).map(({ first, last, kind }) => ({
        startLine: first,
        endLine: last,
        kind: kind === 'routine' ? FoldingRangeKind.Comment : undefined,
      })),
    ),
  );

  onCustomRequest(context, 'klog/foldLines', async ({ uri, what }) => {
    const document = await context.logDocuments.get(uri);
    const kind = what === 'traces' ? 'trace' : 'routine';
    return document ? folds(document).flatMap((fold) => (fold.kind === kind ? [fold.first] : [])) : [];
  });
}
