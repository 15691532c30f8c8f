import { DocumentHighlightKind, type CancellationToken, type TextDocumentPositionParams } from 'vscode-languageserver';
import type { Located, DocumentWithUri } from '../../query/document/logDocument';
import { referencesAt, relatedRanges, type References } from '../../query/navigation/references';
import { definitionOf } from '../../query/relations/definition';
import { isOnTraceId, traceIdRanges } from '../../query/relations/ranges';
import { plural } from '../../util/wording';
import type { Context } from '../context';

/**
 * Go to Definition, Find References and highlights: the standard LSP requests for what relates to the text at the
 * cursor.
 */
export function provideReferences(context: Context): void {
  const { connection, client, logDocuments, places } = context;

  function atCursor<Item>(
    answer: (from: DocumentWithUri, at: Located, signal: AbortSignal) => Item[] | Promise<Item[]>,
  ): (params: TextDocumentPositionParams, token: CancellationToken) => Promise<Item[]> {
    return ({ textDocument: { uri }, position }, token) =>
      context.serve(token, async (signal) => {
        const document = await logDocuments.get(uri);
        const at = token.isCancellationRequested ? undefined : document?.locate(position);
        return document && at ? answer({ uri, document }, at, signal) : [];
      });
  }

  function reportCapped({ refs, phrase }: References): void {
    const text = `Showing the nearest ${plural(refs.length, 'record')} ${phrase}. There may be more farther away.`;
    if (client.isExtension) client.notify('klog/remark', { text });
    else client.send(() => connection.sendNotification('window/showMessage', { type: 3, message: text }));
  }

  connection.onDefinition(
    atCursor((from, at) => {
      const target = definitionOf(from.document.investigation, at);
      return target ? places.ofRecords(from, [target]) : [];
    }),
  );

  connection.onReferences(
    atCursor(async (from, at, signal) => {
      if (isOnTraceId(at)) return places.ofRecords(from, [at.ref], traceIdRanges);
      const references = await referencesAt(from.document, at, signal);
      if (!references) return [];
      if (references.capped) reportCapped(references);
      return places.ofRecords(from, references.refs, (shown) => [references.rangeIn(shown)]);
    }),
  );

  connection.onDocumentHighlight(
    atCursor(({ document }, at) =>
      relatedRanges(document, at).map((range) => ({ range, kind: DocumentHighlightKind.Text })),
    ),
  );
}
