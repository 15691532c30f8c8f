import { commands, Uri, window, workspace, type Disposable, type TextDocument } from 'vscode';
import { LANGUAGE_ID } from '../../server/src/protocol/names';

/**
 * Registers a command that acts on a log: the one that its first argument names (a menu passes a Uri, the server a
 * string), or else the active one. A failure is shown to the user.
 */
export function registerLogCommand(
  id: string,
  run: (log: TextDocument, argument: unknown) => Promise<void>,
): Disposable {
  return commands.registerCommand(
    id,
    reportingErrors(async (target?: unknown, argument?: unknown) => {
      const log = await documentFor(target);
      if (log?.languageId === LANGUAGE_ID) await run(log, argument);
      else
        void window.showInformationMessage('Open a Kubernetes log, or set this file\'s language to "Kubernetes klog".');
    }),
  );
}

/** Shows a failure to the user. */
export function reportingErrors<Args extends unknown[]>(
  run: (...args: Args) => Promise<unknown>,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    try {
      await run(...args);
    } catch (error) {
      void window.showErrorMessage(
        `Klog Analyzer: ${withoutLinks(error instanceof Error ? error.message : String(error))}`,
      );
    }
  };
}

/** A notification would turn `[text](command:…)` in a file's name into a link. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', '] (');
}

async function documentFor(target: unknown): Promise<TextDocument | undefined> {
  const uri = typeof target === 'string' ? Uri.parse(target) : target;
  return uri instanceof Uri ? workspace.openTextDocument(uri) : window.activeTextEditor?.document;
}
