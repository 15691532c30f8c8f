import { commands, Disposable, Uri, window, workspace, type TextDocument } from 'vscode';
import { isLog } from '../editors';
import { reportingErrors } from '../errorMessages';
import type { Command, Services } from './command';
import { COMMANDS } from './table';

export function registerCommands(services: Services): Disposable {
  return Disposable.from(
    ...Object.entries(COMMANDS).map(([id, command]) => commands.registerCommand(id, handlerOf(command, services))),
  );
}

function handlerOf(command: Command, services: Services): (...args: never[]) => unknown {
  if ('run' in command) {
    const run = (...args: never[]): unknown => command.run(services, ...args);
    return command.reportsErrors ? reportingErrors(run) : run;
  }
  return reportingErrors(async (target?: unknown, argument?: unknown) => {
    const log = await documentFor(target);
    if (log && isLog(log)) await command.runOnLog(services, log, argument);
    else
      void window.showInformationMessage('Open a Kubernetes log, or set this file\'s language to "Kubernetes klog".');
  });
}

async function documentFor(target: unknown): Promise<TextDocument | undefined> {
  const uri = typeof target === 'string' ? Uri.parse(target) : target;
  return uri instanceof Uri ? workspace.openTextDocument(uri) : window.activeTextEditor?.document;
}
