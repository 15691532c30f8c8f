import { CodeActionKind, type CodeAction, type Command } from 'vscode-languageserver';
import { shapeOf } from '../../catalogue/shape';
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { offersExplanation } from '../../query/explain/explain';
import type { Context } from '../context';
import { explainCommand } from './explain';
import { clientCommand, restoreOffer } from './restoreOffer';

export function provideCodeActions(context: Context): void {
  const { client } = context;
  context.connection.onCodeAction(({ textDocument: { uri }, range, context: { only, diagnostics } }, token) =>
    context.withDocument<CodeAction[]>(uri, token, [], (document) => {
      if (only && !only.includes(CodeActionKind.QuickFix)) return [];
      const ref = document.locate(range.start)?.ref;
      const commands = [
        ref &&
          offersExplanation(document.investigation, ref) &&
          explainCommand(client, context.workspace.scopeOf(uri), ref),
        ref && client.isExtension && routineOffer(document.investigation, ref),
        client.isExtension && restoreOffer(document, uri, range.start),
      ];
      return commands.flatMap((command, n) =>
        command
          ? [{ title: command.title, kind: CodeActionKind.QuickFix, command, ...(n === 0 && { diagnostics }) }]
          : [],
      );
    }),
  );
}

/** A slow request is judged by its time, not by its message, so it cannot be marked. */
function routineOffer(investigation: Investigation, ref: Ref): Command | undefined {
  if (!offersExplanation(investigation, ref) || investigation.routineReason(ref) || investigation.requestOf(ref))
    return undefined;
  const shape = shapeOf(investigation.record(ref));
  const isMarkable = /\w/.test(shape) && !investigation.logs[ref.source].entry(ref.record)?.marker;
  return isMarkable
    ? clientCommand('Treat messages like this as routine', 'klogAnalyzer.markRoutine', [shape])
    : undefined;
}
