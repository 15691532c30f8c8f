import { sharesLines } from '../../query/document/fileDocument';
import { traceHintsIn } from '../../query/document/traceHints';
import type { Context } from '../context';

/** A limit is needed because some editors ask for the hints of the whole document. */
const MAX_HINTS = 2000;

export function provideInlayHints(context: Context): void {
  context.connection.languages.inlayHint.on(({ textDocument, range }, token) =>
    context.withDocument(textDocument.uri, token, [], (document) =>
      sharesLines(document)
        ? []
        : traceHintsIn(document, range, MAX_HINTS).map((hint) => ({ ...hint, paddingRight: true })),
    ),
  );
}
