import { SymbolKind, type DocumentSymbol, type SymbolInformation } from 'vscode-languageserver';
import { sharesLines } from '../../query/document/fileDocument';
import { outlineOf, type OutlineItem } from '../../query/document/outline';
import type { Context } from '../context';

const KINDS: Record<OutlineItem['kind'], SymbolKind> = {
  run: SymbolKind.Module,
  incident: SymbolKind.Event,
  trace: SymbolKind.Function,
};

export function provideOutline(context: Context): void {
  context.connection.onDocumentSymbol(({ textDocument: { uri } }, token) =>
    context.withDocument<DocumentSymbol[] | SymbolInformation[]>(uri, token, [], (document) => {
      // A flattened log (one that lost its line breaks) gets no outline. VS Code draws only the start of its long line,
      // and a symbol cannot point into the restored view.
      if (context.client.isExtension && sharesLines(document)) return [];
      const canNest = context.client.capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport;
      const items = outlineOf(document);
      return canNest ? items.map(nested) : flat(items, uri);
    }),
  );
}

function nested({ kind, children, ...rest }: OutlineItem): DocumentSymbol {
  return { ...rest, kind: KINDS[kind], children: children.map(nested) };
}

function flat(items: OutlineItem[], uri: string, containerName?: string): SymbolInformation[] {
  return items.flatMap(({ kind, name, range, children }) => [
    { name, kind: KINDS[kind], location: { uri, range }, containerName },
    ...flat(children, uri, name),
  ]);
}
