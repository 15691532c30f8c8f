import type { ExtensionContext } from 'vscode';
import { ActiveLog } from './activeLog';
import { registerCommands } from './commands/register';
import { ComparePanel } from './compare/comparePanel';
import { registerLanguageDetection } from './detection/languageDetection';
import { ExplainPanel } from './explain/explainPanel';
import { IncidentList } from './incidents/incidentList';
import { registerVerdictStatus } from './incidents/verdictStatus';
import { registerDiskOffers } from './largeLogs/diskOffers';
import { registerOldWindowClosing } from './largeLogs/oldWindows';
import { PinnedSessions } from './largeLogs/pinnedSessions';
import { registerWindowLineNumbers } from './largeLogs/windowLineNumbers';
import { registerMarks } from './marks/marks';
import { Steps } from './navigation/steps';
import { Server } from './server';
import { registerServerLifecycle } from './serverLifecycle';
import { TimelinePanels } from './timeline/timelinePanels';
import { registerRestoreOffers } from './views/restoreOffers';
import { registerViewFiles } from './views/viewFiles';
import { Views } from './views/views';

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const { extensionUri } = context;
  const server = new Server(context.asAbsolutePath('dist/cli.js'));
  running = server;
  const activeLog = new ActiveLog(server);
  const pinnedSessions = new PinnedSessions(server, activeLog);
  const disposableServices = {
    activeLog,
    pinnedSessions,
    incidentList: new IncidentList(server, activeLog),
    timelinePanels: new TimelinePanels(server, activeLog, extensionUri),
    explainPanel: new ExplainPanel(server, extensionUri),
    comparePanel: new ComparePanel(server, extensionUri),
    steps: new Steps(server),
  };
  context.subscriptions.push(
    ...Object.values(disposableServices),
    registerViewFiles(server),
    registerCommands({ extensionUri, server, views: new Views(server), ...disposableServices }),
    registerDiskOffers(pinnedSessions),
    registerOldWindowClosing(),
    registerWindowLineNumbers(),
    registerVerdictStatus(activeLog),
    registerMarks(server),
    registerRestoreOffers(server),
    registerServerLifecycle(server),
    registerLanguageDetection(context.workspaceState),
  );
}

export async function deactivate(): Promise<void> {
  await running?.shutDown();
}
