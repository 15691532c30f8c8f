import type { InlayHint } from 'vscode-languageserver';
import type { Range } from '../../protocol/common';
import { sharesLines } from '../../query/document/fileDocument';
import { headlineRange } from '../../query/document/headline';
import { comparePositions, rowsTouching, type LogDocument } from '../../query/document/logDocument';
import { traceSummary } from '../../query/requests/traceSummary';
import type { Context } from '../context';

/** Some editors ask for the whole document. */
const MAX_HINTS = 2000;

export function provideInlayHints(context: Context): void {
  context.connection.languages.inlayHint.on(({ textDocument, range }, token) =>
    context.withDocument(textDocument.uri, token, [], (document) =>
      sharesLines(document) ? [] : hintsIn(document, range),
    ),
  );
}

function hintsIn(document: LogDocument, range: Range): InlayHint[] {
  const hints: InlayHint[] = [];
  for (const row of rowsTouching(document, range)) {
    const { source, record } = document.refAt(row);
    if (!document.investigation.logs[source].isTrace(record)) continue;
    const shown = document.show(row);
    // Before the message, because the header's own total is hundreds of characters to the right.
    const { head } = shown.record;
    const position = head.format === 'json' ? headlineRange(shown).start : shown.map.positionAt(head.messageStart);
    if (comparePositions(position, range.start) < 0 || comparePositions(position, range.end) > 0) continue;
    const label = traceSummary(shown.record);
    if (label && hints.push({ position, label, paddingRight: true }) === MAX_HINTS) break;
  }
  return hints;
}
