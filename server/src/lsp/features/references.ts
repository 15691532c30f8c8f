import { DocumentHighlightKind, type CancellationToken, type TextDocumentPositionParams } from 'vscode-languageserver';
import { showRef, type Located, type DocumentWithUri } from '../../query/document/logDocument';
import { definitionOf } from '../../query/relations/definition';
import { isOnTraceId, siteRanges, targetRange, traceIdRanges, valueRanges } from '../../query/relations/ranges';
import { relationFor, relationKeyAt, type Relation } from '../../query/relations/relations';
import { nearest } from '../../query/relations/search';
import { plural } from '../../util/wording';
import type { Context } from '../context';
import { placesOf } from '../places';

/** Definition, references and highlights: the standard ways to ask what belongs with the text under the cursor. */
export function provideReferences(context: Context): void {
  const { connection, client, workspace } = context;

  function atCursor<Item>(
    answer: (from: DocumentWithUri, at: Located) => Item[] | Promise<Item[]>,
  ): (params: TextDocumentPositionParams, token: CancellationToken) => Promise<Item[]> {
    return ({ textDocument: { uri }, position }, token) =>
      context.serve(token, async () => {
        const document = await workspace.document(uri);
        const at = token.isCancellationRequested ? undefined : document?.locate(position);
        return document && at ? answer({ uri, document }, at) : [];
      });
  }

  function sayCapped({ refs, phrase }: Relation): void {
    const text = `Showing the nearest ${plural(refs.length, 'record')} ${phrase}. There may be more farther away.`;
    if (client.isExtension) client.notify('klog/remark', { text });
    else client.send(() => connection.sendNotification('window/showMessage', { type: 3, message: text }));
  }

  connection.onDefinition(
    atCursor((from, at) => {
      const target = definitionOf(from.document.investigation, at);
      return target ? placesOf(context, from, [target]) : [];
    }),
  );

  connection.onReferences(
    atCursor((from, at) => {
      if (isOnTraceId(at)) return placesOf(context, from, [at.ref], traceIdRanges);
      const relation = nearbyRelation(from, at);
      if (!relation) return [];
      if (relation.capped) sayCapped(relation);
      return placesOf(context, from, relation.refs, (shown) => [targetRange(relation.key, shown)]);
    }),
  );

  connection.onDocumentHighlight(
    atCursor((from, at) => {
      const relation = isOnTraceId(at) ? undefined : nearbyRelation(from, at);
      const ranges = relation
        ? relation.refs.flatMap((ref) => {
            const shown = showRef(from.document, ref);
            if (!shown) return [];
            return 'value' in relation.key ? valueRanges(relation.key, shown) : siteRanges(shown);
          })
        : traceIdRanges(at);
      return ranges.map((range) => ({ range, kind: DocumentHighlightKind.Text }));
    }),
  );
}

function nearbyRelation({ document: { investigation } }: DocumentWithUri, at: Located): Relation | undefined {
  const relation = relationFor(investigation, relationKeyAt(investigation, at), at.ref);
  return relation && { ...relation, ...nearest(relation, at.ref) };
}
