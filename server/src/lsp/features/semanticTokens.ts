import { LSPErrorCodes, ResponseError, type SemanticTokens, type SemanticTokensOptions } from 'vscode-languageserver';
import type { Range } from '../../protocol/common';
import { highlightRangesIn } from '../../query/document/highlightRanges';
import { HIGHLIGHT_TYPES } from '../../query/document/highlights';
import type { LogDocument } from '../../query/document/logDocument';
import type { Context } from '../context';

export const SEMANTIC_TOKENS: SemanticTokensOptions = {
  legend: { tokenTypes: [...HIGHLIGHT_TYPES], tokenModifiers: [] },
  full: true,
  range: true,
};

/**
 * The most characters that one response highlights. Range requests need a limit too, because a single line of a
 * flattened log can be the whole log.
 */
const MAX_FULL_CHARS = 2_000_000;
const MAX_RANGE_CHARS = 400_000;
const EVERYTHING: Range = { start: { line: 0, character: 0 }, end: { line: Infinity, character: 0 } };

export function provideSemanticTokens(context: Context): void {
  const { semanticTokens } = context.connection.languages;
  semanticTokens.onRange(({ textDocument, range }, token) =>
    context.withDocument(textDocument.uri, token, { data: [] }, (document) =>
      tokensIn(document, range, MAX_RANGE_CHARS),
    ),
  );
  semanticTokens.on(async ({ textDocument: { uri } }, token) => {
    const capabilities = context.client.capabilities.textDocument?.semanticTokens;
    const length = context.textDocuments.get(uri)?.length ?? 0;
    // Fail rather than answer in part. VS Code would take a partial answer as complete and stop asking for ranges, but
    // after an error it keeps asking for them.
    if (length > MAX_FULL_CHARS && capabilities?.serverCancelSupport && capabilities.requests?.range) {
      throw new ResponseError(
        LSPErrorCodes.ServerCancelled,
        'This log is too large to colour at once. Ask for ranges.',
      );
    }
    return context.withDocument(uri, token, { data: [] }, (document) => tokensIn(document, EVERYTHING, MAX_FULL_CHARS));
  });
}

/** Encodes the highlights as LSP does: five numbers each, with positions relative to the previous token. */
function tokensIn(document: LogDocument, within: Range, maxChars: number): SemanticTokens {
  const data: number[] = [];
  let previous = EVERYTHING.start;
  for (const { start, end, type } of highlightRangesIn(document, within, maxChars)) {
    const lines = start.line - previous.line;
    data.push(
      lines,
      start.character - (lines === 0 ? previous.character : 0),
      end.character - start.character,
      HIGHLIGHT_TYPES.indexOf(type),
      0,
    );
    previous = start;
  }
  return { data };
}
