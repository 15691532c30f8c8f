import { LSPErrorCodes, ResponseError, type SemanticTokens, type SemanticTokensOptions } from 'vscode-languageserver';
import type { Range } from '../../protocol/common';
import { HIGHLIGHT_TYPES, highlightsOf } from '../../query/document/highlights';
import { comparePositions, rowsTouching, type LogDocument } from '../../query/document/logDocument';
import type { Context } from '../context';

export const SEMANTIC_TOKENS: SemanticTokensOptions = {
  legend: { tokenTypes: [...HIGHLIGHT_TYPES], tokenModifiers: [] },
  full: true,
  range: true,
};

/** Characters coloured in one answer. A range on a flattened log can hold all of it, though no screen does. */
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
    const abilities = context.client.capabilities.textDocument?.semanticTokens;
    const length = context.workspace.documents.get(uri)?.length ?? 0;
    // VS Code takes any answer for the whole, and stops asking for ranges. Only a refusal keeps it asking.
    if (length > MAX_FULL_CHARS && abilities?.serverCancelSupport && abilities.requests?.range) {
      throw new ResponseError(
        LSPErrorCodes.ServerCancelled,
        'This log is too large to colour at once. Ask for ranges.',
      );
    }
    return context.withDocument(uri, token, { data: [] }, (document) => tokensIn(document, EVERYTHING, MAX_FULL_CHARS));
  });
}

function tokensIn(document: LogDocument, within: Range, budget: number): SemanticTokens {
  const tokens: (Range & { type: number })[] = [];
  for (const row of rowsTouching(document, within)) {
    const shown = document.show(row);
    for (const highlight of highlightsOf(document.investigation, shown)) {
      const type = HIGHLIGHT_TYPES.indexOf(highlight.type);
      for (const { start, end } of shown.map.ranges(highlight.start, highlight.end)) {
        const overlaps = comparePositions(end, within.start) > 0 && comparePositions(start, within.end) < 0;
        if (overlaps) tokens.push({ start, end, type });
      }
    }
    budget -= shown.record.text.length;
    if (budget < 0) break;
  }
  // The lines of interleaved records come out of order.
  tokens.sort((a, b) => comparePositions(a.start, b.start));
  const data: number[] = [];
  let previous = EVERYTHING.start;
  for (const { start, end, type } of tokens) {
    const lines = start.line - previous.line;
    data.push(
      lines,
      start.character - (lines === 0 ? previous.character : 0),
      end.character - start.character,
      type,
      0,
    );
    previous = start;
  }
  return { data };
}
