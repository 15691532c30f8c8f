import { CodeActionKind, type CodeAction } from 'vscode-languageserver';
import { offersExplanation } from '../../query/explain/explain';
import { routineShapeOf } from '../../query/explain/routineShape';
import { clientCommand, explainCommand, restoreCommand } from '../commands';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';

/** Each command here must also work without its arguments, at the cursor: see `client/src/quickFixes.ts`. */
export function provideCodeActions(context: Context): void {
  const { client, workspace } = context;
  context.connection.onCodeAction(({ textDocument: { uri }, range, context: { only, diagnostics } }, token) =>
    context.withDocument<CodeAction[]>(uri, token, [], (document) => {
      if (only && !only.includes(CodeActionKind.QuickFix)) return [];
      const ref = document.locate(range.start)?.ref;
      const shape = ref && client.isExtension && routineShapeOf(document.investigation, ref);
      const commands = [
        ref && offersExplanation(document.investigation, ref) && explainCommand(client, workspace.linkUriFor(uri), ref),
        shape && clientCommand('Treat messages like this as routine', 'klogAnalyzer.markRoutine', [shape]),
        client.isExtension && restoreCommand(document, uri, range.start),
      ];
      return commands.flatMap((command, n) =>
        command
          ? [{ title: command.title, kind: CodeActionKind.QuickFix, command, ...(n === 0 && { diagnostics }) }]
          : [],
      );
    }),
  );

  onCustomRequest(context, 'klog/routineShape', async (target) => {
    const found = await context.logDocuments.record(target);
    return (found && routineShapeOf(found.investigation, found.ref)) ?? null;
  });
}
