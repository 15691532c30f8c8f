import { MarkupKind, type Command, type Hover } from 'vscode-languageserver';
import { comparePositions } from '../../query/document/logDocument';
import { hoverAt } from '../../render/hover/hover';
import { paragraph, toMarkdown, toPlainText, type Block } from '../../render/markup';
import { recordCommands } from '../commands';
import type { Context } from '../context';

function commandLink({ title, command, arguments: args }: Command): Block {
  // A parenthesis would end the Markdown link early.
  const query = encodeURIComponent(JSON.stringify(args)).replaceAll('(', '%28').replaceAll(')', '%29');
  return paragraph({ label: title, href: `command:${command}?${query}` });
}

export function provideHover(context: Context): void {
  context.connection.onHover(({ textDocument, position }, token) =>
    context.withDocument<Hover | null>(textDocument.uri, token, null, (document) => {
      const at = document.locate(position);
      const description = at && hoverAt(document.investigation, at);
      if (!at) return null;
      const { client, workspace } = context;
      const linkUri = workspace.linkUriFor(textDocument.uri);
      const commands = client.isExtension ? recordCommands(client, document.investigation, linkUri, at.ref) : [];
      if (!description && commands.length === 0) return null;
      const { start, end } = description ?? { start: at.offset, end: at.offset + 1 };
      const blocks = [...(description?.blocks ?? []), ...commands.map(commandLink)];
      const formats = client.capabilities.textDocument?.hover?.contentFormat;
      return {
        contents: formats?.includes(MarkupKind.Markdown)
          ? { kind: MarkupKind.Markdown, value: toMarkdown(blocks) }
          : { kind: MarkupKind.PlainText, value: toPlainText(blocks) },
        range: at.map
          .ranges(start, end)
          .find((range) => comparePositions(range.start, position) <= 0 && comparePositions(position, range.end) <= 0),
      };
    }),
  );
}
