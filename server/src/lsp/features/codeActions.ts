import { CodeActionKind, type CodeAction, type Command } from 'vscode-languageserver';
import { routineOfferFor } from '../../query/explain/routineOffer';
import { recordCommands, restoreCommand } from '../commands';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';

/** Each command here must also work without its arguments, at the cursor: see `client/src/quickFixes.ts`. */
export function provideCodeActions(context: Context): void {
  const { client, workspace } = context;
  context.connection.onCodeAction(({ textDocument: { uri }, range, context: { only, diagnostics } }, token) =>
    context.withDocument<(CodeAction | Command)[]>(uri, token, [], (document) => {
      if (only && !only.includes(CodeActionKind.QuickFix)) return [];
      const ref = document.locate(range.start)?.ref;
      const ofRecord = ref ? recordCommands(client, document.investigation, workspace.linkUriFor(uri), ref) : [];
      const restore = client.isExtension && restoreCommand(document, uri, range.start);
      const commands = restore ? [...ofRecord, restore] : ofRecord;
      if (!client.acceptsCodeActionLiterals) return commands;
      return commands.map((command) => ({
        title: command.title,
        kind: CodeActionKind.QuickFix,
        command,
        ...(command === ofRecord[0] && { diagnostics }),
      }));
    }),
  );

  onCustomRequest(context, 'klog/routineOffer', async (target) => {
    const found = await context.logDocuments.record(target);
    return (found && routineOfferFor(found.investigation, found.ref)) ?? null;
  });
}
